/* Fitting a score whose notes have tones to the chip's voices and to its range of levels. */
#pragma once

#include "compile/audio/bank.h"

typedef struct Arrangement {
    guint voices;    /* The most notes that are held at once. */
    guint shortened; /* Notes that gave way to others. */
    double gain;     /* That brings the song to the level of other music. */
} Arrangement;

/*
 * Ends each note when it has died away, is choked, or is the quietest of more than `max_voices`.
 * A note that is never heard gets no length.
 */
Arrangement arrange(Score *score, const Bank *bank, guint max_voices);
