#include "compile/audio/loop.h"

#include <math.h>

#define SHORTEST 0.3
#define LONGEST 0.5
#define BLEND 0.25
#define MAX_LEVELLING 4.0

enum { COMPARED_FRAMES = 1024 };

static double dot(const float *a, const float *b, gsize count)
{
    float sums[8] = { 0 };
    gsize i = 0;
    for (; i + G_N_ELEMENTS(sums) <= count; i += G_N_ELEMENTS(sums))
        for (gsize lane = 0; lane < G_N_ELEMENTS(sums); lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    double sum = 0;
    for (; i < count; i++)
        sum += a[i] * b[i];
    for (gsize lane = 0; lane < G_N_ELEMENTS(sums); lane++)
        sum += sums[lane];
    return sum;
}

static double likeness(const float *a, const float *b, gsize count)
{
    return dot(a, b, count) / sqrt(dot(a, a, count) * dot(b, b, count) + 1e-30);
}

/* The distance back at which the middle of the blend looks most like itself. */
static gsize find_period(const Recording *mono, gsize blend)
{
    gsize count = MIN(blend, COMPARED_FRAMES);
    const float *probe = mono->samples + mono->frames - (blend + count) / 2;
    gsize longest = (gsize)(LONGEST * (double)mono->frames), best = longest;
    double best_likeness = -1;
    for (gsize period = longest; period > (gsize)(SHORTEST * (double)mono->frames); period--) {
        double found = likeness(probe, probe - period, count);
        if (found > best_likeness) {
            best_likeness = found;
            best = period;
        }
    }
    return best;
}

/* Tilts the level through the loop, so that it ends as loud as it starts and does not throb. */
static void level_out(float *before, gsize period, gsize blend)
{
    const float *end = before + period;
    double ratio = sqrt((dot(before, before, blend) + 1e-30) / (dot(end, end, blend) + 1e-30));
    double step = pow(CLAMP(ratio, 1 / MAX_LEVELLING, MAX_LEVELLING), 1 / (double)period), gain = 1;
    for (gsize i = blend / 2; i < period + blend; i++, gain *= step)
        before[i] *= (float)gain;
}

void loop_make(Recording *mono)
{
    gsize blend = (gsize)(BLEND * (double)mono->frames);
    gsize period = find_period(mono, blend);
    float *end = mono->samples + mono->frames - blend, *before = end - period;
    level_out(before, period, blend);
    /* Like sounds add by amplitude and unlike ones by power; this keeps the level for any mix. */
    double alike = MAX(likeness(end, before, blend), 0);
    for (gsize i = 0; i < blend; i++) {
        double in = (double)(i + 1) / (double)blend, out = 1 - in;
        end[i] = (float)((out * end[i] + in * before[i]) /
                         sqrt(in * in + out * out + 2 * alike * in * out));
    }
    mono->has_loop = TRUE;
    mono->loop_start = mono->frames - period;
    mono->loop_end = mono->frames;
}
