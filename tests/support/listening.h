/* Measuring recorded sound. Times are in seconds, and recordings mono unless it says otherwise. */
#pragma once

#include "emulator/run.h"
#include "import/recording.h"

typedef enum Ear { EAR_LEFT, EAR_RIGHT, EAR_BOTH } Ear;

/* As the sound chip put it out. Needs .run.sound. */
Recording *listen_to(const Run *run, Ear ear);

/* RMS. */
double level_between(const Recording *sound, double from, double to);

/* The first and the last time in a span at which the sound passes `floor`; NAN if it never does. */
double first_sound(const Recording *sound, double from, double to, double floor);
double last_sound(const Recording *sound, double from, double to, double floor);

/* The longest stretch in a span that stays within `floor`. */
double longest_gap(const Recording *sound, double from, double to, double floor);

/* Of a plain tone, in hertz. */
double tone_pitch(const Recording *sound, double from, double to);

/* The largest step away from any steady sine of that pitch: the size of the worst click. */
double worst_click(const Recording *sound, double from, double to, double hertz);

/* How a span of a reference turns up in a recording of the same rate. */
typedef struct Match {
    double delay;    /* How much later it comes. */
    double rhythm;   /* The correlation of their changes in loudness at that delay, up to 1. */
    double pitch;    /* The ratio, within 3%. */
    double spectrum; /* The correlation of their spectra at that ratio. */
    double gain;
} Match;

Match match_span(const Recording *sound, const Recording *reference, double from, double to,
                 double min_delay, double max_delay);

/* Writes a WAV file, with the recording's loop if it has one. `format` is libsndfile's. */
void write_sound(const char *path, const Recording *sound, int format);

/* A sine of amplitude 0.5; the right channel, if `right_hertz` is not 0, has its own pitch. */
Recording *make_tone(double seconds, double rate, double hertz, double right_hertz);
