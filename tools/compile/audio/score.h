/* A MIDI song as notes of known length and changes of channel settings, timed in driver ticks. */
#pragma once

#include "format/music.h"
#include "import/synth.h"

#define TICK_SECONDS ((double)DN_SOUND_TICK_SAMPLES / DN_SOUND_CHIP_RATE)

typedef struct Note {
    guint start, end; /* With the pedals' effect. */
    guint8 channel, key, velocity;
    Preset preset;
    double channel_gain; /* The highest while it is held. */

    /* Set by the bank. */
    guint tone;
    double gain; /* Of the tone's sample, at full channel volume. */
} Note;

typedef struct Change {
    guint tick;
    guint8 channel;
    DnControl control;
    int value;
} Change;

typedef struct Score {
    GArray *notes;   /* Of Note, by start. */
    GArray *changes; /* Of Change, by tick. Tick 0 sets everything on every channel. */
    guint end, loop_start, loop_end;
} Score;

/* Leaves out notes for which the SoundFont has no preset. */
Score *score_from_midi(const Midi *midi, Synth *synth);
void score_free(Score *score);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_free)

static inline gboolean note_is_drum(const Note *note)
{
    return note->preset.bank == SYNTH_DRUM_BANK;
}
