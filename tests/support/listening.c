#include "support/listening.h"

#include "compile/audio/pcm.h"

#include <math.h>
#include <sndfile.h>

#define MEDNAFEN_GAIN (27.0 / 32)
#define HOP 0.001          /* Between measures of loudness. */
#define LOUDNESS_HOPS 12   /* Over which each is taken. */
#define PITCH_STEP 1.0025  /* Between the lines of a spectrum. */
#define LOWEST_LINE 120.0  /* Hertz. */
#define SPECTRUM_PIECE 0.2 /* Seconds: as fine as the lines, at 2 kHz. */

enum { LINES = 1400, MAX_SHIFT = 12, MAX_PIECES = 6 };

Recording *listen_to(const Run *run, Ear ear)
{
    Recording *sound = recording_new(run->sound->len / 2, 1, RECORDING_RATE);
    for (gsize i = 0; i < sound->frames; i++) {
        const gint16 *frame = &g_array_index(run->sound, gint16, 2 * i);
        sound->samples[i] = (float)(frame[ear == EAR_RIGHT] + frame[ear != EAR_LEFT]) / 65536;
    }
    recording_scale(sound, 1 / MEDNAFEN_GAIN);
    return sound;
}

static gsize frame_at(const Recording *sound, double seconds)
{
    return (gsize)CLAMP(seconds * sound->rate, 0, (double)sound->frames);
}

double level_between(const Recording *sound, double from, double to)
{
    double energy = 0;
    for (gsize i = frame_at(sound, from), end = frame_at(sound, to); i < end; i++)
        energy += sound->samples[i] * sound->samples[i];
    return sqrt(energy / ((to - from) * sound->rate));
}

double first_sound(const Recording *sound, double from, double to, double floor)
{
    for (gsize i = frame_at(sound, from), end = frame_at(sound, to); i < end; i++)
        if (fabsf(sound->samples[i]) > floor)
            return (double)i / sound->rate;
    return NAN;
}

double last_sound(const Recording *sound, double from, double to, double floor)
{
    for (gsize i = frame_at(sound, to), start = frame_at(sound, from); i > start; i--)
        if (fabsf(sound->samples[i - 1]) > floor)
            return (double)i / sound->rate;
    return NAN;
}

double longest_gap(const Recording *sound, double from, double to, double floor)
{
    gsize gap = 0, longest = 0;
    g_assert_cmpuint(frame_at(sound, to), <, sound->frames);
    for (gsize i = frame_at(sound, from), end = frame_at(sound, to); i < end; i++) {
        gap = fabsf(sound->samples[i]) > floor ? 0 : gap + 1;
        longest = MAX(longest, gap);
    }
    return (double)longest / sound->rate;
}

double tone_pitch(const Recording *sound, double from, double to)
{
    double first = 0, last = 0;
    int cycles = -1;
    /* A cycle has to swing well below zero, so that ripples do not count. */
    double trough = -0.7 * level_between(sound, from, to);
    gboolean swung = FALSE;
    for (gsize i = frame_at(sound, from) + 1, end = frame_at(sound, to); i < end; i++) {
        float before = sound->samples[i - 1], after = sound->samples[i];
        swung |= before < trough;
        if (swung && after >= 0) {
            swung = FALSE;
            last = (double)i - after / (after - before);
            first = ++cycles ? first : last;
        }
    }
    return cycles > 0 ? cycles * sound->rate / (last - first) : 0;
}

double worst_click(const Recording *sound, double from, double to, double hertz)
{
    double twice_cosine = 2 * cos(2 * G_PI * hertz / sound->rate), worst = 0;
    g_assert_cmpuint(frame_at(sound, to), <, sound->frames);
    for (gsize i = frame_at(sound, from) + 2, end = frame_at(sound, to); i < end; i++) {
        const float *x = &sound->samples[i];
        worst = MAX(worst, fabs(x[0] - twice_cosine * x[-1] + x[-2]));
    }
    return worst;
}

static double correlation(const double *a, const double *b, int count)
{
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (int i = 0; i < count; i++) {
        sum_a += a[i];
        sum_b += b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
        ab += a[i] * b[i];
    }
    return (ab - sum_a * sum_b / count) /
           sqrt((aa - sum_a * sum_a / count) * (bb - sum_b * sum_b / count) + 1e-30);
}

/* How far along `longer` the `count` values of `a` fit best, trying up to `range`. */
static int best_shift(const double *a, const double *longer, int count, int range, double *fit)
{
    int best = 0;
    *fit = -1;
    for (int shift = 0; shift <= range; shift++) {
        double found = correlation(a, longer + shift, count);
        if (found > *fit) {
            *fit = found;
            best = shift;
        }
    }
    return best;
}

static double *loudness_changes(const Recording *sound, double from, int count)
{
    double *changes = g_new(double, count), span = LOUDNESS_HOPS * HOP;
    for (int i = 0; i < count; i++) {
        double at = from + i * HOP;
        changes[i] = level_between(sound, at, at + span) - level_between(sound, at - span, at);
    }
    return changes;
}

/* Amplitudes at equal steps of pitch, summed over a few pieces of the span. */
static double *spectrum(const Recording *sound, double from, double to)
{
    double *lines = g_new0(double, LINES), length = MIN(SPECTRUM_PIECE, to - from);
    int pieces = MIN((int)((to - from) / length), MAX_PIECES);
    int count = (int)(length * sound->rate);
    g_autofree double *windowed = g_new(double, count);
    for (int piece = 0; piece < pieces; piece++) {
        gsize first = frame_at(sound, from + piece * (to - from) / pieces);
        for (int i = 0; i < count; i++)
            windowed[i] = pcm_sample(sound, first + i, 0, FALSE) * sin(G_PI * i / count);
        /* Goertzel's filter, for all lines at once. */
        double turn[LINES], last[LINES] = { 0 }, before[LINES] = { 0 };
        for (int line = 0; line < LINES; line++)
            turn[line] = 2 * cos(2 * G_PI * LOWEST_LINE * pow(PITCH_STEP, line) / sound->rate);
        for (int i = 0; i < count; i++)
            for (int line = 0; line < LINES; line++) {
                double next = windowed[i] + turn[line] * last[line] - before[line];
                before[line] = last[line];
                last[line] = next;
            }
        for (int line = 0; line < LINES; line++)
            lines[line] += sqrt(fabs(last[line] * last[line] + before[line] * before[line] -
                                     turn[line] * last[line] * before[line]));
    }
    return lines;
}

Match match_span(const Recording *sound, const Recording *reference, double from, double to,
                 double min_delay, double max_delay)
{
    Match match;
    int count = (int)((to - from) / HOP), range = (int)((max_delay - min_delay) / HOP);
    g_autofree double *wanted = loudness_changes(reference, from, count);
    g_autofree double *found = loudness_changes(sound, from + min_delay, count + range);
    match.delay = min_delay + HOP * best_shift(wanted, found, count, range, &match.rhythm);

    g_autofree double *wanted_lines = spectrum(reference, from, to);
    g_autofree double *found_lines = spectrum(sound, from + match.delay, to + match.delay);
    int shift = best_shift(wanted_lines + MAX_SHIFT, found_lines, LINES - 2 * MAX_SHIFT,
                           2 * MAX_SHIFT, &match.spectrum);
    match.pitch = pow(PITCH_STEP, shift - MAX_SHIFT);
    match.gain = level_between(sound, from + match.delay, to + match.delay) /
                 level_between(reference, from, to);
    return match;
}

void write_sound(const char *path, const Recording *sound, int format)
{
    SF_INFO info = { .samplerate = (int)sound->rate,
                     .channels = (int)sound->channels,
                     .format = format };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    g_assert_nonnull(file);
    SF_INSTRUMENT instrument = {
        .loop_count = 1,
        .loops = { { SF_LOOP_FORWARD, sound->loop_start, sound->loop_end } },
    };
    if (sound->has_loop)
        sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
    sf_writef_float(file, sound->samples, (sf_count_t)sound->frames);
    sf_close(file);
}

Recording *make_tone(double seconds, double rate, double hertz, double right_hertz)
{
    Recording *tone = recording_new((gsize)llround(seconds * rate), right_hertz ? 2 : 1, rate);
    for (gsize i = 0; i < tone->frames * tone->channels; i++) {
        gsize frame = i / tone->channels;
        double pitch = i % tone->channels ? right_hertz : hertz;
        tone->samples[i] = (float)(0.5 * sin(2 * G_PI * pitch * (double)frame / rate));
    }
    return tone;
}
