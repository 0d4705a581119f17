/* A song's tones: as many and as long as its share of sound RAM allows. */
#pragma once

#include "compile/audio/score.h"
#include "compile/audio/tone.h"

typedef struct Bank {
    GArray *tones; /* Of Tone. */
    int span;      /* The most semitones between two notes of one tone. */
} Bank;

/* Also gives each note its tone and gain. The bank passes `budget` only at its smallest. */
Bank *bank_make(Score *score, Synth *synth, gsize budget);
void bank_free(Bank *bank);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bank, bank_free)
