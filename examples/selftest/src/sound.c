/* The SCSP's timer drives all sound, and the drive feeds two kinds. These check that each keeps
 * time with the SH-2; only a listener can tell that it is heard. */
#include "assets.h"
#include "checks.h"

enum { PATIENCE_MS = 5000, LISTENING_MS = 500 };

Finding check_effect(void)
{
    DnVoice voice;
    uint32_t start = dn_cycles();
    DnResult result = dn_sound_play(ASSET_EFFECT, NULL, &voice);
    if (result != DN_OK)
        return finding_of_error(result);
    while (dn_voice_playing(voice) && milliseconds(dn_cycles() - start) < PATIENCE_MS) {
    }
    int lasted = milliseconds(dn_cycles() - start);
    return finding(lasted > 100 && lasted < 1000, "ended after %d ms", lasted);
}

static Finding check_music(DnAssetId song)
{
    uint32_t start = dn_cycles();
    DnResult result = dn_music_play(song, NULL);
    if (result != DN_OK)
        return finding_of_error(result);
    while (dn_music_state() != DN_MUSIC_PLAYING &&
           milliseconds(dn_cycles() - start) < PATIENCE_MS) {
    }
    int waited = milliseconds(dn_cycles() - start);
    DnFixed before = dn_music_time();
    for (start = dn_cycles(); milliseconds(dn_cycles() - start) < LISTENING_MS;) {
    }
    int played = dn_fixed_round((dn_music_time() - before) * 1000);
    dn_music_stop(0);
    if (dn_abs(played - LISTENING_MS) > LISTENING_MS / 10)
        return finding(false, "%d ms in %d", played, LISTENING_MS);
    return finding(true, "began in %d ms", waited);
}

Finding check_sequence(void)
{
    return check_music(ASSET_SEQUENCE);
}

Finding check_stream(void)
{
    return check_music(ASSET_STREAM);
}

Finding check_cd_audio(void)
{
    return check_music(ASSET_TRACK);
}
