/* Sound as samples: from a sound file, or rendered from a module or a MIDI file. */
#pragma once

#include "base/guard.h"

enum { RECORDING_RATE = 44100 }; /* Of what is rendered. */

typedef struct Recording {
    float *samples; /* Interleaved; full scale is 1. */
    gsize frames;
    guint channels; /* 1 or 2. */
    double rate;
    /* What repeats if it is looped: all of it unless `has_loop`, or a tail rings on after it. */
    gsize loop_start, loop_end;
    gboolean has_loop;
    gboolean is_8_bit; /* At its source. */
    gboolean from_soundfont;
} Recording;

/* Silence, whose loop is all of it. */
Recording *recording_new(gsize frames, guint channels, double rate);
void recording_free(Recording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)

/* Reads any of the three, by its contents. `soundfont` is for MIDI; NULL gives the default. */
Recording *recording_import(const char *path, const char *soundfont, double max_seconds,
                            GError **error);

float recording_peak(const Recording *recording);
void recording_scale(Recording *recording, double gain);

/* Fades out just before `frame` and in just after it, so that a jump there makes no click. */
void recording_dip(Recording *recording, gsize frame);

/* For importers: refuses what is longer than `max_seconds`. */
gboolean recording_check_length(const char *path, double seconds, double max_seconds,
                                GError **error);

/* For a library that makes `seconds` of sound, and may take as long. */
Guard *recording_guard(const char *path, const char *noun, double seconds);
