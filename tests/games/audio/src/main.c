/* Makes sounds at set times for tests/console/test_audio.c, which chooses them with SCENARIO. */
#include "assets.h"
#include "saturn/sh2.h"
#include "saturn/timer.h"

#include <dn/dn.h>

#ifndef SCENARIO
#define SCENARIO music_changes
#define SONG ASSET_STREAM
#endif

static int now; /* Sixtieths of a second. */

static void wait_until(int sixtieths)
{
    while (now < sixtieths) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            now++;
        dn_frame_end(frame);
    }
}

#define AT(seconds) wait_until((int)((seconds)*60))

static DnVoice play(DnAssetId sound, DnSoundDesc desc)
{
    DnVoice voice;
    DN_CHECK(dn_sound_play(sound, &desc, &voice));
    return voice;
}

static int count_voices(void)
{
    int count = 0;
    for (int i = 0; i < DN_VOICE_COUNT; i++)
        count += dn_voice_meter(i).use != DN_VOICE_IDLE;
    return count;
}

void effects(void)
{
    DN_CHECK(dn_scene_load(SCENE_NOISY));
    AT(0.2);
    now = 30;
    play(ASSET_BEEP, (DnSoundDesc){ 0 });
    AT(1);
    play(ASSET_BEEP,
         (DnSoundDesc){ .pitch = DN_FIX(1.5), .pan = -DN_FIXED_ONE, .volume = DN_FIX(0.5) });
    AT(1.5);
    DnVoice voice = play(ASSET_HUM, (DnSoundDesc){ 0 });
    AT(2);
    dn_voice_set_volume(voice, DN_FIX(0.1));
    AT(2.4);
    dn_voice_stop(voice);
    AT(2.5);
    play(ASSET_LONG, (DnSoundDesc){ 0 });
    DN_ASSERT(count_voices() == 2);
    AT(4.5);
    voice = play(ASSET_LONG_LOOP, (DnSoundDesc){ .pitch = DN_FIX(2) });
    DN_ASSERT(count_voices() == 2);
    AT(7);
    dn_voice_stop(voice);
    AT(7.5);
    for (int i = 0; i < 30; i++) {
        play(ASSET_BEEP, (DnSoundDesc){ .restart = true });
        wait_until(now + 1);
    }
    AT(8.5);
    for (int i = 0; i < 100; i++) {
        play(ASSET_BEEP, (DnSoundDesc){ .volume = DN_FIX(0.1) });
        wait_until(now + (i % 8 == 0));
    }
    AT(9.4);
    play(ASSET_LOCAL, (DnSoundDesc){ 0 });
    wait_until(now + 30);
    DN_CHECK(dn_scene_load(SCENE_EMPTY));
    wait_until(now + 30);
    DN_ASSERT(count_voices() == 0);
}

static void wait_for_time(DnFixed seconds)
{
    while (dn_music_time() < seconds)
        wait_until(now + 1);
}

/* Through frames of a quarter of a second, ticks that are missed, and on NTSC a load that blocks.
 */
void music_under_strain(void)
{
    AT(0.2);
    DN_CHECK(dn_music_play(SONG, &(DnMusicDesc){ .loop = true }));
    for (DnFixed until = DN_FIX(0.25); until < DN_FIX(1.5); until += DN_FIX(0.25)) {
        while (dn_music_time() < until) {
        }
        uint32_t status = dn_interrupts_disable();
        dn_delay(DN_MILLISECONDS(14));
        dn_interrupts_restore(status);
        wait_until(now + 1);
    }
    if (dn_fields_per_second() == 60)
        DN_CHECK(dn_scene_load(SCENE_HEAVY));
    dn_log("loaded at %d ms", dn_mul_div(dn_music_time(), 1000, DN_FIXED_ONE));
    wait_for_time(dn_music_time() + DN_FIX(1));
}

void music_controls(void)
{
    AT(0.2);
    DN_CHECK(dn_music_play(SONG, NULL));
    wait_for_time(DN_FIX(1));
    dn_music_pause(true);
    wait_until(now + 30);
    DN_ASSERT(dn_music_state() == DN_MUSIC_PAUSED);
    dn_music_pause(false);
    wait_for_time(DN_FIX(1.6));
    dn_music_fade(DN_FIX(0.25), DN_FIX(0.6));
    while (dn_music_state() != DN_MUSIC_STOPPED)
        wait_until(now + 1);
    wait_until(now + 30);
    DN_ASSERT(count_voices() == 0);
}

/* Each kind replaces each other kind in full swing. */
void music_changes(void)
{
    static const DnAssetId songs[] = { ASSET_STREAM, ASSET_SEQUENCE, ASSET_TRACK, ASSET_STREAM,
                                       ASSET_TRACK,  ASSET_SEQUENCE, ASSET_STREAM };
    AT(0.2);
    for (size_t i = 0; i < DN_COUNT_OF(songs); i++) {
        DN_CHECK(dn_music_play(songs[i], NULL));
        wait_for_time(DN_FIX(0.11));
    }
    dn_music_stop(0);
    wait_until(now + 15);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    SCENARIO();
    return 0;
}
