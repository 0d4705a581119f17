#include "compile/audio/tone.h"

#include "base/bytes.h"
#include "compile/audio/loop.h"
#include "compile/audio/pcm.h"

#include <math.h>

/* Seconds. */
#define LONGEST_RECORDED 4.0
#define RELEASE_ALLOWED 0.4 /* For which a sample goes on after the longest note. */
#define RELEASE_RECORDED 0.5
#define SHORTEST_SAMPLE 0.03

/* Decibels below a tone's peak. */
#define FADED 45
#define RISEN 4
#define RELEASE_MEASURED 24

#define LOST_TREBLE 3e-4 /* Of the power. */
#define SHARPENING 0.1F
#define SHORTEST_CYCLES 6
#define DRUM_PITCH 100.0 /* Hertz: low enough for a contour that does not ripple. */
#define WHOLE_UP_TO 1.3  /* A tone that is only this much too long is kept whole. */

enum { CHOKE_RATE = 22, SLOWEST_RELEASE = 9, SOFTEST_CUT = 26 };

typedef struct Plan {
    double rate, skipped;
    gsize frames;
    gboolean looped, is_8_bit;
} Plan;

void tone_clear(Tone *tone)
{
    g_clear_pointer(&tone->recording, recording_free);
    g_clear_pointer(&tone->sample, recording_free);
    contour_clear(&tone->contour);
}

static gboolean is_drum(const Tone *tone)
{
    return tone->preset.bank == SYNTH_DRUM_BANK;
}

static double hertz(const Tone *tone)
{
    return is_drum(tone) ? DRUM_PITCH : 440 * exp2((tone->key - 69) / 12.0);
}

/* One channel with the power of both, and the pan that shares it out again. */
static Recording *fold_to_mono(const Recording *stereo, double *pan)
{
    Recording *mono = pcm_mono(stereo);
    double left = 1e-30, right = 1e-30, middle = 1e-30;
    for (gsize i = 0; i < mono->frames; i++) {
        left += stereo->samples[2 * i] * stereo->samples[2 * i];
        right += stereo->samples[2 * i + 1] * stereo->samples[2 * i + 1];
        middle += mono->samples[i] * mono->samples[i];
    }
    recording_scale(mono, sqrt((left + right) / middle));
    *pan = atan(sqrt(right / left)) / G_PI_4 - 1;
    return mono;
}

static int measure_release(const Tone *tone, Synth *synth)
{
    double held = CLAMP(tone->usual_hold, 0.1, 0.5), pan;
    SynthNote note = { tone->preset, tone->key, tone->velocity, held, held + RELEASE_RECORDED };
    g_autoptr(Recording) stereo = synth_render_note(synth, &note, NULL);
    g_autoptr(Recording) mono = fold_to_mono(stereo, &pan);
    Contour contour = contour_measure(mono, hertz(tone));
    double seconds = 0, fallen = 0;
    while (seconds < RELEASE_RECORDED - 0.05 && fallen < RELEASE_MEASURED) {
        seconds += 0.005;
        fallen = contour_at(&contour, held) - contour_at(&contour, held + seconds);
    }
    contour_clear(&contour);
    return CLAMP(envelope_release_rate(fallen / seconds), SLOWEST_RELEASE, SOFTEST_CUT);
}

/* A drum is recorded with its note-off, and then always played to its end. */
void tone_record(Tone *tone, Synth *synth)
{
    double length = is_drum(tone) ? LONGEST_RECORDED
                                  : MIN(LONGEST_RECORDED, tone->longest_hold + RELEASE_ALLOWED);
    SynthNote note = { tone->preset, tone->key, tone->velocity,
                       is_drum(tone) ? tone->usual_hold : length, length };
    g_autoptr(Recording) stereo = synth_render_note(synth, &note, &tone->traits);
    tone->recording = fold_to_mono(stereo, &tone->pan);
    tone->contour = contour_measure(tone->recording, hertz(tone));
    tone->seconds = MIN(length, contour_seconds_to_fade(&tone->contour, FADED));
    tone->recording->frames = tone->recording->loop_end =
        MIN(tone->recording->frames, (gsize)(tone->seconds * RECORDING_RATE));
    tone->needed_rate = pcm_needed_rate(tone->recording, LOST_TREBLE);
    tone->envelope.release = is_drum(tone) ? CHOKE_RATE : measure_release(tone, synth);
}

static gboolean still_sounds_at_end(const Tone *tone)
{
    const Contour *contour = &tone->contour;
    return contour->levels[contour->count - 1] > contour->levels[contour->peak] - FADED;
}

static Plan make_plan(const Tone *tone, const ToneQuality *quality)
{
    Plan plan = { .rate = MIN(tone->needed_rate, MAX(quality->max_rate, 2.5 * hertz(tone))) };
    plan.is_8_bit = tone->needed_rate > quality->max_16_bit_rate;
    double kept = MAX(quality->seconds * tone->weight, SHORTEST_SAMPLE);
    kept = MIN(MAX(kept, SHORTEST_CYCLES / hertz(tone)), DN_SOUND_SLOT_SAMPLES / plan.rate / 1.5);
    gboolean fits = tone->seconds <= WHOLE_UP_TO * kept;
    plan.looped = !fits || still_sounds_at_end(tone);
    kept = fits ? tone->seconds : kept;

    /* A loop cannot be cut from a note that is still swelling: the chip makes that attack. */
    double risen = contour_seconds_to_rise(&tone->contour, RISEN);
    double shortfall =
        tone->contour.levels[tone->contour.peak] - contour_at(&tone->contour, LOOP_ANCHOR * kept);
    if (plan.looped && risen > LOOP_ANCHOR * kept && shortfall > RISEN)
        plan.skipped = MIN(risen, tone->seconds - kept);
    plan.frames = MAX(16, (gsize)(kept * plan.rate));
    return plan;
}

gsize tone_size(const Tone *tone, const ToneQuality *quality)
{
    Plan plan = make_plan(tone, quality);
    return round_up((plan.frames + 1) * (plan.is_8_bit ? 1 : 2), 2);
}

static Recording *cut_sample(const Tone *tone, const Plan *plan)
{
    Recording part = *tone->recording;
    gsize skip = MIN((gsize)(plan->skipped * part.rate), part.frames - 1);
    part.samples += skip;
    part.frames = part.loop_end =
        MIN(part.frames - skip, (gsize)(((double)plan->frames / plan->rate + 0.02) * part.rate));
    g_autoptr(Recording) resampled = pcm_resample(&part, plan->rate, 0);
    Recording *sample = recording_new(plan->frames, 1, plan->rate);
    memcpy(sample->samples, resampled->samples,
           MIN(plan->frames, resampled->frames) * sizeof(float));
    sample->is_8_bit = plan->is_8_bit;
    return sample;
}

/* Makes up for the treble that the chip loses by interpolating along straight lines. */
static void sharpen(Recording *sample)
{
    float before = sample->samples[0];
    for (gsize i = 0; i + 1 < sample->frames; i++) {
        float now = sample->samples[i];
        sample->samples[i] += SHARPENING * (2 * now - before - sample->samples[i + 1]);
        before = now;
    }
}

/* The chip puts the decay back. Meanwhile the sample can loop, and its hiss decays with it. */
static void undo_decay(Recording *sample, const Envelope *envelope)
{
    enum { RUN = 8 };
    float gain = 1;
    for (gsize i = 0; i < sample->frames; i++) {
        if (i % RUN == 0)
            gain = (float)pow(10, MIN(envelope_fall(envelope, (double)i / sample->rate), 60) / 20);
        sample->samples[i] *= gain;
    }
}

static void fade_end(Recording *sample)
{
    gsize count = sample->frames / 8;
    for (gsize i = 0; i < count; i++)
        sample->samples[sample->frames - 1 - i] *= (float)i / (float)count;
}

void tone_make(Tone *tone, const ToneQuality *quality)
{
    Plan plan = make_plan(tone, quality);
    Recording *sample = tone->sample = cut_sample(tone, &plan);
    double loop = plan.looped ? LOOP_ANCHOR * (double)plan.frames / plan.rate : INFINITY;
    envelope_fit_decays(&tone->envelope, &tone->contour, plan.skipped, loop,
                        tone->seconds - plan.skipped);
    tone->envelope.attack = DN_ATTACK_AT_ONCE;
    if (plan.skipped > 0) {
        double half = contour_seconds_to_rise(&tone->contour, RISEN + 6);
        tone->envelope.attack = envelope_attack_rate(MAX(half, 0.25 * plan.skipped));
    }
    sharpen(sample);
    undo_decay(sample, &tone->envelope);
    if (plan.looped)
        loop_make(sample);
    else
        fade_end(sample);

    tone->gain = recording_peak(sample);
    recording_scale(sample, 1 / MAX(tone->gain, 1e-9));
    double power = 0;
    for (gsize i = 0; i < sample->frames; i++)
        power += sample->samples[i] * sample->samples[i];
    tone->level = sqrt(power / (double)sample->frames);
}

double tone_life(const Tone *tone, int semitones)
{
    const Recording *sample = tone->sample;
    if (!sample->has_loop)
        return (double)sample->frames / sample->rate / exp2(semitones / 12.0);
    if (is_drum(tone) || !still_sounds_at_end(tone))
        return tone->seconds;
    return envelope_seconds_to_fall(&tone->envelope, FADED);
}
