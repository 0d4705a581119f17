#include "audio/audio.h"

#include "audio/voices.h"

#include <stddef.h>

static bool started;
static volatile uint32_t ticks;
static void (*volatile on_tick[DN_AUDIO_USERS])(uint32_t elapsed);
static void (*on_unload[DN_AUDIO_USERS])(void);

static void tick(uint32_t elapsed)
{
    ticks += elapsed;
    dn_voices_advance(elapsed);
    for (int user = 0; user < DN_AUDIO_USERS; user++)
        if (on_tick[user])
            on_tick[user](elapsed);
    dn_voices_commit();
}

void dn_audio_start(void)
{
    if (!started)
        dn_scsp_start_ticks(tick);
    started = true;
}

uint32_t dn_audio_ticks(void)
{
    return ticks;
}

void dn_audio_on_tick(DnAudioUser user, void (*hook)(uint32_t elapsed))
{
    on_tick[user] = hook;
}

void dn_audio_on_unload(DnAudioUser user, void (*hook)(void))
{
    on_unload[user] = hook;
}

void dn_audio_drop_unloaded(void)
{
    for (int user = 0; user < DN_AUDIO_USERS; user++)
        if (on_unload[user])
            on_unload[user]();
}

/* The binary logarithm in 1/unit, rounded: each squaring of the mantissa yields one more bit. */
static int logarithm(DnFixed value, int unit)
{
    enum { ONE = 1 << 15 };
    uint32_t mantissa = (uint32_t)dn_max(value, 1);
    int halves = -2 * unit;
    for (; mantissa >= 2 * ONE; mantissa >>= 1)
        halves += 2 * unit;
    for (; mantissa < ONE; mantissa <<= 1)
        halves -= 2 * unit;
    for (int bit = unit; bit && mantissa != ONE; bit >>= 1) {
        mantissa = mantissa * mantissa / ONE;
        if (mantissa >= 2 * ONE) {
            mantissa >>= 1;
            halves += bit;
        }
    }
    return (halves + 1) >> 1;
}

int dn_pitch_from_ratio(DnFixed ratio)
{
    return logarithm(ratio, DN_PITCH_OCTAVE);
}

int dn_loss_from_volume(DnFixed volume)
{
    return volume > 1 ? -logarithm(volume, DN_LOSS_HALF) : 4 * DN_LOSS_SILENT;
}
