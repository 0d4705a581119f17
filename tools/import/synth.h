/* FluidSynth with one SoundFont: renders songs and single notes, and follows a song's settings. */
#pragma once

#include "import/midi.h"
#include "import/recording.h"

typedef struct Synth Synth;
typedef enum SynthMode { SYNTH_DRY, SYNTH_WITH_EFFECTS } SynthMode;

/* NULL gives the default SoundFont, whose licence lets games be sold. */
Synth *synth_new(const char *soundfont, SynthMode mode, GError **error);
void synth_free(Synth *synth);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Synth, synth_free)

/* The notice that has to go with anything made from the default SoundFont. */
char *synth_default_notice(GError **error);

/* The whole song and its tail. */
Recording *synth_render_song(Synth *synth, const Midi *midi);

void synth_send(Synth *synth, const MidiEvent *event);

enum { SYNTH_DRUM_BANK = 128 };

typedef struct Preset {
    int bank, program; /* The bank is -1 where the SoundFont has nothing to offer. */
} Preset;

/* What the events sent so far have made of a channel. */
typedef struct SynthChannel {
    Preset preset;
    double gain;    /* Amplitude; 1 at full volume and expression. */
    double pan;     /* -1 to 1. */
    double cents;   /* Bend and tuning. */
    double vibrato; /* Cents each way. */
    double reverb;  /* 0 to 1. */
    gboolean sustain, sostenuto, mono;
} SynthChannel;

SynthChannel synth_channel(Synth *synth, int channel);

typedef struct SynthNote {
    Preset preset;
    int key, velocity;
    double held, length; /* Seconds. */
} SynthNote;

typedef struct NoteTraits {
    gboolean follows_key; /* A key higher is a semitone higher. */
    int exclusive_class;  /* Notes of one class but 0 silence each other, as hi-hats do. */
} NoteTraits;

/* One note in stereo, at full volume, on a synth that was sent nothing. `traits` may be NULL. */
Recording *synth_render_note(Synth *synth, const SynthNote *note, NoteTraits *traits);
