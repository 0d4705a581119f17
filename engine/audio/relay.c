/*
 * With chunks of C samples and guards of G, the slots' counters run like this:
 *
 *   slot      heard at             loops over
 *   first     0..C, then 2C..3C    C+G..3C+G
 *   second    C..2C                G..2C+G
 *
 * So neither wraps while it can be heard. A slot is unmuted 3/4 G before its chunk and muted 1/4 G
 * after it, because a tick can come late but hardly early.
 */
#include "audio/relay.h"

typedef struct Runner {
    const DnSoundHeader *sound;
    uint16_t chunk; /* That it plays, or will play next. */
    uint16_t heard_at;
} Runner;

static Runner runners[DN_SOUND_VOICES];

static uint32_t chunk_address(const Runner *runner)
{
    const DnSoundHeader *sound = runner->sound;
    uint32_t samples = runner->chunk * (sound->wave.end + sound->guard) - runner->heard_at;
    return sound->wave.address + (sound->wave.flags & DN_WAVE_8_BIT ? samples : 2 * samples);
}

static uint16_t next_chunk(const DnSoundHeader *sound, int chunk)
{
    bool wraps = chunk + 1 == sound->chunk_count && (sound->wave.flags & DN_WAVE_LOOP);
    return wraps ? sound->loop_chunk : (uint16_t)(chunk + 1);
}

static void finish_chunk(int slot);

static void begin_chunk(int slot)
{
    const Runner *runner = &runners[slot];
    if (runner->chunk < runner->sound->chunk_count) {
        dn_scsp_set_address(slot, chunk_address(runner));
        dn_voices[slot].muted = false;
        dn_voices_remix(dn_slot_bits[slot]);
    }
    dn_voice_count_down(slot, (runner->sound->wave.end + runner->sound->guard) << 8, finish_chunk);
}

static void finish_chunk(int slot)
{
    Runner *runner = &runners[slot];
    const DnSoundHeader *sound = runner->sound;
    uint16_t partners = next_chunk(sound, runner->chunk);
    if (partners >= sound->chunk_count) {
        dn_voice_end(slot);
        return;
    }
    runner->chunk = next_chunk(sound, partners);
    if (!runner->heard_at)
        runner->heard_at = 2 * sound->wave.end;
    dn_voices[slot].muted = true;
    dn_voices_remix(dn_slot_bits[slot]);
    dn_voice_count_down(slot, (sound->wave.end - sound->guard) << 8, begin_chunk);
}

void dn_relay_start(DnSlots team, const DnSoundHeader *sound)
{
    int size = sound->wave.end, guard = sound->guard;
    int first = dn_slots_take(&team), second = dn_slots_take(&team);
    runners[first] = (Runner){ .sound = sound };
    runners[second] = (Runner){ .sound = sound, .chunk = 1, .heard_at = (uint16_t)size };

    DnWave wave = sound->wave;
    wave.flags |= DN_WAVE_LOOP;
    wave.loop_start = (uint16_t)(size + guard);
    wave.end = (uint16_t)(3 * size + guard);
    dn_voices[first].patch.wave = wave;
    dn_voice_count_down(first, (size + guard / 4) << 8, finish_chunk);

    wave.loop_start -= size;
    wave.end -= size;
    dn_voices[second].patch.wave = wave;
    dn_voices[second].muted = true;
    dn_voice_count_down(second, (size + guard / 4 - guard) << 8, begin_chunk);
}
