/* Preparing recordings for the sound chip. */
#pragma once

#include "format/sound.h"
#include "import/recording.h"

/* The mean of the channels, or the louder one if they would cancel. */
Recording *pcm_mono(const Recording *recording);

/*
 * Resamples to `rate`, or to the nearest rate that makes the loop a whole multiple of `loop_unit`
 * frames; a loop at the end stays seamless. With a unit of 0, the loop is of no concern.
 */
Recording *pcm_resample(const Recording *in, double rate, gsize loop_unit);

/* The lowest of the usual rates that loses less than `floor` of a mono recording's power. */
double pcm_needed_rate(const Recording *mono, double floor);

/* The sample at a frame that may lie past the end: of the loop if `looped`, else silence. */
float pcm_sample(const Recording *recording, gsize frame, guint channel, gboolean looped);

/* Scales to full level, and returns the loss that undoes that. */
int pcm_normalise(Recording *recording);

gint16 pcm_to_16_bit(float sample);

/* Appends one sample as the sound chip reads it. */
void put_sample(GByteArray *out, float sample, gboolean is_8_bit);

void put_wave(GByteArray *out, const DnWave *wave);

int pitch_from_rate(double rate);
double loss_from_gain(double gain);
double gain_from_loss(double loss);
