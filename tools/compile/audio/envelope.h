/* The sound chip's envelope generator, and finding the settings that follow a recorded note. */
#pragma once

#include "import/recording.h"

/* Rates as in format/sound.h. Both decays are straight lines in decibels. */
typedef struct Envelope {
    int attack, decay, late_decay, release;
    int knee; /* Where the decays meet, in steps of 3 dB. */
} Envelope;

/* Decibels lost by a note that has been held so long. */
double envelope_fall(const Envelope *envelope, double seconds);

/* When it has lost so many; infinite if it never does. */
double envelope_seconds_to_fall(const Envelope *envelope, double decibels);

/* The level of a recording in decibels, once a tick. */
typedef struct Contour {
    float *levels;
    guint count;
    guint peak; /* Index. */
} Contour;

/* `pitch` is in hertz: the level is averaged over enough cycles not to ripple. */
Contour contour_measure(const Recording *mono, double pitch);
void contour_clear(Contour *contour);
double contour_at(const Contour *contour, double seconds);

/* The time after which it stays so far below its peak. */
double contour_seconds_to_fade(const Contour *contour, double decibels);

/* The first time at which it comes so near to its peak. */
double contour_seconds_to_rise(const Contour *contour, double decibels);

/*
 * Sets the decays to follow the contour between two times, for a sample that starts `skipped`
 * seconds into it. They matter most from `loop` on, where the sample no longer shapes itself.
 */
void envelope_fit_decays(Envelope *envelope, const Contour *contour, double skipped, double loop,
                         double until);

int envelope_attack_rate(double seconds_to_half);
int envelope_release_rate(double decibels_per_second);
