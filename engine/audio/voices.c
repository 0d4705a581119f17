#include "audio/voices.h"

#include <dn/fixed.h>
#include <stddef.h>

DnVoiceState dn_voices[DN_SOUND_VOICES];

/* Apart from the voices, because each tick reads them all. A speed of 0 never expires. */
typedef struct Countdown {
    int32_t left, speed;
} Countdown;
static Countdown countdowns[DN_SOUND_VOICES];

static DnSlots used;
static DnSlots sounding; /* Keyed on, and not cut since. */
static DnSlots to_start, to_release, to_cut, to_retune, to_remix;
static uint32_t last_serial;

/* The SH-2 has neither a variable shift nor a bit scan. */
#define FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)
const DnSlots dn_slot_bits[DN_SOUND_VOICES] = {
    FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
    FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28),
};

int dn_slots_take(DnSlots *slots)
{
    static const uint8_t de_bruijn[32] = { 0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                           15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                           16, 7,  26, 12, 18, 6,  11, 5,  10, 9 };
    DnSlots lowest = *slots & -*slots;
    *slots ^= lowest;
    return de_bruijn[lowest * 0x077CB531U >> 27];
}

DnSlots dn_voices_in_use(void)
{
    return used;
}

/* ---- Claiming and ending ---- */

void dn_voice_end(int slot)
{
    DnSlots team = dn_voices[slot].team;
    dn_voices[slot].group->slots &= ~team;
    used &= ~team;
    to_start &= ~team;
    to_release &= ~team;
    to_cut |= team & sounding;
    while (team)
        countdowns[dn_slots_take(&team)].speed = 0;
}

void dn_voices_end(DnSlots slots)
{
    while ((slots &= used))
        dn_voice_end(dn_slots_take(&slots));
}

/* The slot, not among `taken`, that is cheapest to have; 0 if none may be had. */
static DnSlots cheapest(DnSlots taken, uint16_t rank)
{
    DnSlots idle = ~(used | taken);
    if (idle & ~sounding)
        idle &= ~sounding;
    if (idle)
        return idle & -idle;

    DnSlots best = 0;
    uint32_t best_age = 0;
    const DnVoiceState *voice = dn_voices;
    for (DnSlots bit = 1; bit; bit <<= 1, voice++) {
        if (voice->rank > rank || (bit & taken))
            continue;
        uint32_t age = last_serial - voice->serial;
        if (voice->rank < rank || age >= best_age) {
            best = bit;
            best_age = age;
            rank = voice->rank;
        }
    }
    return best;
}

DnSlots dn_voices_claim(int count, DnVoiceGroup *group, uint16_t rank)
{
    DnSlots team = 0;
    while (count--) {
        DnSlots next = cheapest(team, rank);
        if (!next)
            return 0;
        team |= next;
    }
    dn_voices_end(team);
    used |= team;
    to_start |= team;
    group->slots |= team;
    last_serial++;
    for (DnSlots slots = team; slots;) {
        int slot = dn_slots_take(&slots);
        DnVoiceState *voice = &dn_voices[slot];
        voice->group = group;
        voice->rank = rank;
        voice->team = team;
        voice->serial = last_serial;
        voice->muted = voice->counts_samples = false;
        voice->expire = NULL;
        countdowns[slot].left = 0;
    }
    return team;
}

void dn_voice_count_down(int slot, int32_t amount, void (*expire)(int slot))
{
    countdowns[slot].left += amount;
    dn_voices[slot].expire = expire;
}

void dn_voice_release(int slot)
{
    DnVoiceState *voice = &dn_voices[slot];
    if (to_start & voice->team) {
        dn_voice_end(slot);
        return;
    }
    to_release |= voice->team;
    voice->rank = DN_RANK_RELEASED;
    dn_voice_count_down(slot, (int32_t)dn_release_ticks(voice->patch.release & DN_RATE_FASTEST),
                        dn_voice_end);
}

void dn_voices_retune(DnSlots slots)
{
    to_retune |= slots;
}

void dn_voices_remix(DnSlots slots)
{
    to_remix |= slots;
}

/* ---- The tick ---- */

void dn_voices_advance(uint32_t elapsed)
{
    while (elapsed--) {
        Countdown *countdown = countdowns;
        for (DnSlots rest = used; rest; rest >>= 1, countdown++) {
            int32_t speed = countdown->speed;
            if (speed && DN_UNLIKELY((countdown->left -= speed) <= 0))
                dn_voices[countdown - countdowns].expire((int)(countdown - countdowns));
        }
    }
}

static int wanted_loss(const DnVoiceState *voice)
{
    return dn_clamp(voice->patch.wave.loss + voice->loss + voice->group->loss, 0, DN_LOSS_SILENT);
}

/* The chip's step that gives the same balance as the sine and cosine of a pan. */
static int wanted_pan(const DnVoiceState *voice)
{
    static const uint8_t steps[DN_PAN_SIDE / 2 + 1] = { 0, 0, 0, 0, 1, 1, 1, 1, 1, 1,  1,
                                                        2, 2, 2, 2, 2, 3, 3, 3, 3, 3,  4,
                                                        4, 4, 5, 5, 5, 6, 7, 8, 9, 11, 15 };
    int pan = voice->pan + voice->group->pan;
    int step = steps[dn_min(dn_abs(pan), DN_PAN_SIDE) >> 1];
    return pan < 0 ? -step : step;
}

static void send_loss(int slot, const DnVoiceState *voice)
{
    /* The chip pans by turning one side down, so the middle is 3 dB too loud. */
    static const uint8_t pan_loss[DN_SCSP_PAN_STEPS + 1] = { 8, 5, 3, 1, 1 };
    int loss = voice->chip_loss + pan_loss[dn_abs(voice->chip_pan)];
    dn_scsp_set_loss(slot, voice->muted ? DN_LOSS_SILENT : dn_min(loss, DN_LOSS_SILENT));
}

static void send_pitch(int slot, const DnVoiceState *voice)
{
    int pitch = voice->patch.wave.pitch + voice->pitch + voice->group->pitch;
    uint32_t speed = dn_scsp_set_pitch(slot, pitch);
    if (voice->expire)
        countdowns[slot].speed = voice->counts_samples ? (int32_t)speed : 1;
}

static void start(int slot)
{
    DnVoiceState *voice = &dn_voices[slot];
    voice->chip_loss = (uint8_t)wanted_loss(voice);
    voice->chip_pan = (int8_t)wanted_pan(voice);
    voice->patch.vibrato = voice->group->vibrato;
    send_pitch(slot, voice);
    send_loss(slot, voice);
    dn_scsp_set_pan(slot, voice->chip_pan);
    dn_scsp_key_on(slot, &voice->patch);
}

static void retune(int slot)
{
    DnVoiceState *voice = &dn_voices[slot];
    send_pitch(slot, voice);
    if (voice->patch.vibrato != voice->group->vibrato) {
        voice->patch.vibrato = voice->group->vibrato;
        dn_scsp_set_vibrato(slot, voice->patch.vibrato);
    }
}

/* The chip jumps to a new level, so move by about 3% of the full amplitude at a time. */
static void glide(int slot)
{
    DnVoiceState *voice = &dn_voices[slot];
    int loss = wanted_loss(voice), pan = wanted_pan(voice);
    int stride = 1 + voice->chip_loss * voice->chip_loss / 512;
    voice->chip_loss += dn_clamp(loss - voice->chip_loss, -stride, stride);
    if (pan != voice->chip_pan) {
        voice->chip_pan += pan > voice->chip_pan ? 1 : -1;
        dn_scsp_set_pan(slot, voice->chip_pan);
    }
    send_loss(slot, voice);
    if (loss != voice->chip_loss || pan != voice->chip_pan)
        to_remix |= dn_slot_bits[slot];
}

static void change_keys(void)
{
    /* A slot that is cut now needs this tick to fall silent, and its team waits with it. */
    DnSlots starting = to_start;
    for (DnSlots slots = to_start & to_cut; slots;)
        starting &= ~dn_voices[dn_slots_take(&slots)].team;
    sounding = (sounding & ~to_cut) | starting;
    to_start &= ~starting;

    while (to_cut)
        dn_scsp_key_off(dn_slots_take(&to_cut), true);
    while (to_release)
        dn_scsp_key_off(dn_slots_take(&to_release), false);
    while (starting)
        start(dn_slots_take(&starting));
    dn_scsp_apply_keys();
}

void dn_voices_commit(void)
{
    DnSlots playing = used & ~to_start;
    DnSlots retuned = to_retune & playing, remixed = to_remix & playing;
    to_retune = to_remix = 0;
    if (to_start | to_cut | to_release)
        change_keys();
    while (retuned)
        retune(dn_slots_take(&retuned));
    while (remixed)
        glide(dn_slots_take(&remixed));
}
