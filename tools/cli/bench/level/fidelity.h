/* Compares frames of a level's tour with ray-traced pictures of its source. */
#pragma once

#include "compile/level/source.h"
#include "emulator/run.h"

#define FIDELITY_FRAMES 20

typedef enum Verdict {
    VERDICT_SKY,    /* Nothing is there, and nothing is drawn. */
    VERDICT_FADING, /* In the fading band or beyond it. */
    VERDICT_RIGHT,  /* This and the rest are the pixels that are judged. */
    VERDICT_BACKGROUND,
    VERDICT_HIDDEN,       /* Wrong: it shows a surface that the true one should hide. */
    VERDICT_OUT_OF_PLACE, /* Wrong: it shows one in front of the true one, or where none is. */
    VERDICT_CUT_OUT,      /* Wrong, where the true surface is a cut-out. */
    VERDICT_UNKNOWN,      /* Counted as wrong: its command matches no quad. */
    VERDICT_COUNT,
} Verdict;

typedef struct Fidelity {
    guint frames;
    double pixels[VERDICT_COUNT];
    double colour_error; /* Summed over the judged pixels; from 0 to 255 each. */
} Fidelity;

/* Takes a pair of shots at FIDELITY_FRAMES even steps of a run that lasts `fields`. */
typedef struct Photographer {
    Script *script;
    guint fields;
    guint taken, due_field; /* Start at 0. */
} Photographer;

/* For RunDesc.is_done; `data` is a Photographer. Never ends the run. */
gboolean photographer_watch(const Run *run, const void *data);

/* With a `pictures` prefix, writes PREFIX-NN.png: the frame, the reference and the verdicts. */
gboolean fidelity_measure(const Run *run, const LevelSource *source, const GArray *tour,
                          const char *pictures, Fidelity *fidelity, GError **error);

double fidelity_judged(const Fidelity *fidelity);
