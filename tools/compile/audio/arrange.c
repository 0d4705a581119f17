#include "compile/audio/arrange.h"

#include <math.h>

/* The RMS of the loudest moment, in each channel. Its peaks then come near -6 dB. */
#define LOUDEST_LEVEL 0.13
#define SILENT_GAIN 1e-6

static const Tone *tone_of(const Bank *bank, const Note *note)
{
    return &g_array_index(bank->tones, Tone, note->tone);
}

static void end_when_inaudible(Note *note, const Tone *tone)
{
    double life =
        MIN(tone_life(tone, note->key - tone->key) / TICK_SECONDS + 1, DN_SEQUENCE_MAX_TICKS);
    guint end = note->start + (guint)life;
    note->end = note_is_drum(note) ? end : MIN(note->end, end);
    if (note->gain < SILENT_GAIN)
        note->end = note->start;
}

static double level_at(const Bank *bank, const Note *note, guint tick)
{
    const Tone *tone = tone_of(bank, note);
    double fall = envelope_fall(&tone->envelope, (tick - note->start) * TICK_SECONDS);
    return note->gain * note->channel_gain * tone->level * pow(10, -fall / 20);
}

static gboolean chokes(const Bank *bank, const Note *note, const Note *held)
{
    int class = tone_of(bank, note)->traits.exclusive_class;
    return class && note->channel == held->channel &&
           class == tone_of(bank, held)->traits.exclusive_class;
}

Arrangement arrange(Score *score, const Bank *bank, guint max_voices)
{
    Arrangement result = { 0 };
    Note *held[DN_SOUND_VOICES + 1];
    guint count = 0;
    double loudest = 1e-12;
    for (guint i = 0; i < score->notes->len; i++) {
        Note *note = &g_array_index(score->notes, Note, i);
        end_when_inaudible(note, tone_of(bank, note));
        for (guint j = 0; j < count; j++)
            if (chokes(bank, note, held[j]))
                held[j]->end = MIN(held[j]->end, note->start);
        held[count++] = note;
        for (guint j = count; j-- > 0;)
            if (held[j]->end <= note->start)
                held[j] = held[--count];

        double power = 0, least = INFINITY;
        guint quietest = 0;
        for (guint j = 0; j < count; j++) {
            double level = level_at(bank, held[j], note->start);
            power += level * level;
            if (level < least) {
                least = level;
                quietest = j;
            }
        }
        if (count > max_voices) {
            held[quietest]->end = note->start;
            held[quietest] = held[--count];
            result.shortened++;
        }
        loudest = MAX(loudest, power);
        result.voices = MAX(result.voices, count);
    }
    result.gain = LOUDEST_LEVEL / sqrt(loudest / 2);
    return result;
}
