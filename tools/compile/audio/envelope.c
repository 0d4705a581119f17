#include "compile/audio/envelope.h"

#include "compile/audio/score.h"

#include <math.h>

#define STEP_DECIBELS (6.0206 / 64) /* The generator's unit. */
#define KNEE_DECIBELS (32 * STEP_DECIBELS)
#define ATTACK_STEPS_TO_HALF 36 /* Each step closes 1/16 of the gap from -60 dB. */
#define FIT_DEPTH 48            /* Decibels below the peak, past which nothing matters. */
#define HEAD_WEIGHT 0.15
#define LOOP_WEIGHT 8

enum { FIT_POINTS = 48, FASTEST_DECAY = 20, LOWEST_KNEE = 12 };

/* Decibels a second. */
static double speed(int rate)
{
    double steps_per_sample = exp2((rate >> 1) - 13) * (rate & 1 ? 1.5 : 1);
    return rate ? steps_per_sample * DN_SOUND_CHIP_RATE * STEP_DECIBELS : 0;
}

static int nearest_rate(double decibels_per_second)
{
    int rate = 1;
    while (rate < DN_RATE_FASTEST && sqrt(speed(rate) * speed(rate + 1)) < decibels_per_second)
        rate++;
    return rate;
}

int envelope_release_rate(double decibels_per_second)
{
    return nearest_rate(decibels_per_second);
}

int envelope_attack_rate(double seconds_to_half)
{
    return nearest_rate(ATTACK_STEPS_TO_HALF * STEP_DECIBELS / seconds_to_half);
}

static double fall(double early, double knee, double late, double seconds)
{
    double at_knee = knee > 0 ? knee / early : 0;
    return seconds < at_knee ? early * seconds : knee + late * (seconds - at_knee);
}

double envelope_fall(const Envelope *envelope, double seconds)
{
    return fall(speed(envelope->decay), envelope->knee * KNEE_DECIBELS, speed(envelope->late_decay),
                seconds);
}

double envelope_seconds_to_fall(const Envelope *envelope, double decibels)
{
    double early = MIN(decibels, envelope->knee * KNEE_DECIBELS);
    if (early < decibels && !envelope->late_decay)
        return INFINITY;
    return (early > 0 ? early / speed(envelope->decay) : 0) +
           (early < decibels ? (decibels - early) / speed(envelope->late_decay) : 0);
}

Contour contour_measure(const Recording *mono, double pitch)
{
    g_autofree double *energy = g_new0(double, mono->frames + 1);
    for (gsize i = 0; i < mono->frames; i++)
        energy[i + 1] = energy[i] + mono->samples[i] * mono->samples[i];
    gsize reach = (gsize)(mono->rate * CLAMP(1.5 / pitch, 0.008, 0.04));
    Contour contour = { .count = (guint)((double)mono->frames / mono->rate / TICK_SECONDS) + 1 };
    contour.levels = g_new(float, contour.count);
    for (guint i = 0; i < contour.count; i++) {
        gsize middle = (gsize)(i * TICK_SECONDS * mono->rate);
        gsize from = middle - MIN(middle, reach), to = MIN(middle + reach, mono->frames);
        contour.levels[i] = (float)(10 * log10((energy[to] - energy[from]) / (to - from) + 1e-14));
        if (contour.levels[i] > contour.levels[contour.peak])
            contour.peak = i;
    }
    return contour;
}

void contour_clear(Contour *contour)
{
    g_free(contour->levels);
    *contour = (Contour){ 0 };
}

double contour_at(const Contour *contour, double seconds)
{
    return contour->levels[(guint)MIN(seconds / TICK_SECONDS + 0.5, contour->count - 1)];
}

double contour_seconds_to_fade(const Contour *contour, double decibels)
{
    guint last = contour->count - 1;
    while (contour->levels[last] < contour->levels[contour->peak] - decibels)
        last--;
    return (last + 1) * TICK_SECONDS;
}

double contour_seconds_to_rise(const Contour *contour, double decibels)
{
    guint first = 0;
    while (contour->levels[first] < contour->levels[contour->peak] - decibels)
        first++;
    return first * TICK_SECONDS;
}

typedef struct Point {
    double seconds, level, weight;
} Point;

/* The weighted spread of level plus fall, which is 0 where the envelope matches but for a gain. */
static double misfit(const Point *points, double early, double knee, double late)
{
    double weight = 0, sum = 0, squares = 0;
    for (const Point *point = points; point <= points + FIT_POINTS; point++) {
        double left = point->level + fall(early, knee, late, point->seconds);
        weight += point->weight;
        sum += point->weight * left;
        squares += point->weight * left * left;
    }
    return squares - sum * sum / weight;
}

void envelope_fit_decays(Envelope *envelope, const Contour *contour, double skipped, double loop,
                         double until)
{
    /* Closer together early on, where more notes are heard and are louder. */
    Point points[FIT_POINTS + 1];
    double from = CLAMP(contour_seconds_to_rise(contour, 3) - skipped, 0, MIN(loop, until));
    until = MAX(from, MIN(until, contour_seconds_to_fade(contour, FIT_DEPTH) - skipped));
    for (int i = 0; i < FIT_POINTS; i++) {
        double seconds = from + (until - from) * pow(i / (FIT_POINTS - 1.0), 2);
        double level = contour_at(contour, skipped + seconds);
        double loudness = exp2((level - contour->levels[contour->peak]) / 24);
        points[i] = (Point){ seconds, level, loudness * (seconds < loop ? HEAD_WEIGHT : 1) };
    }
    points[FIT_POINTS] = isfinite(loop)
                             ? (Point){ loop, contour_at(contour, skipped + loop), LOOP_WEIGHT }
                             : points[0];

    double speeds[FASTEST_DECAY + 1], best = INFINITY;
    for (int rate = 0; rate <= FASTEST_DECAY; rate++)
        speeds[rate] = speed(rate);
    for (int knee = 0; knee <= LOWEST_KNEE; knee++)
        for (int early = knee ? 1 : FASTEST_DECAY; early <= FASTEST_DECAY; early++)
            for (int late = 0; late <= FASTEST_DECAY; late++) {
                double error = misfit(points, speeds[early], knee * KNEE_DECIBELS, speeds[late]);
                /* What the recording does not show, such as a fall after its end, stays out. */
                if (error < best - 1e-6) {
                    best = error;
                    envelope->decay = early;
                    envelope->knee = knee;
                    envelope->late_decay = late;
                }
            }
}
