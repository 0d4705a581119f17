#include "compile/audio/pcm.h"

#include "base/bytes.h"

#include <math.h>
#include <soxr.h>

/* The resampler's filter has settled this many of the slower rate's frames from an edge. */
enum { SETTLE_FRAMES = 96 };

Recording *pcm_mono(const Recording *recording)
{
    guint last = recording->channels - 1;
    double left = 0, right = 0, middle = 0;
    for (gsize i = 0; i < recording->frames; i++) {
        const float *frame = &recording->samples[i * recording->channels];
        left += frame[0] * frame[0];
        right += frame[last] * frame[last];
        middle += (frame[0] + frame[last]) * (frame[0] + frame[last]) / 4;
    }
    float from_left = middle >= 0.2 * MAX(left, right) ? 0.5F : left >= right;

    Recording *mono = g_memdup2(recording, sizeof *recording);
    mono->channels = 1;
    mono->samples = g_new(float, recording->frames + 1);
    for (gsize i = 0; i < recording->frames; i++) {
        const float *frame = &recording->samples[i * recording->channels];
        mono->samples[i] = from_left * frame[0] + (1 - from_left) * frame[last];
    }
    return mono;
}

float pcm_sample(const Recording *recording, gsize frame, guint channel, gboolean looped)
{
    if (looped && frame >= recording->loop_end)
        frame = recording->loop_start +
                (frame - recording->loop_start) % (recording->loop_end - recording->loop_start);
    return frame < recording->frames ? recording->samples[frame * recording->channels + channel]
                                     : 0;
}

/* Fills `out` from `frames` of input, leaving out its first `skip` frames. */
static void run_resampler(const float *input, gsize frames, double ratio, gsize skip,
                          Recording *out)
{
    if (ratio == 1) {
        memcpy(out->samples, input + skip * out->channels,
               out->frames * out->channels * sizeof(float));
        return;
    }
    out->samples = g_renew(float, out->samples, (skip + out->frames) * out->channels + 1);
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    gsize done = 0;
    soxr_oneshot(1, ratio, out->channels, input, frames, NULL, out->samples, skip + out->frames,
                 &done, NULL, &quality, NULL);
    gsize kept = (done - MIN(done, skip)) * out->channels;
    memmove(out->samples, out->samples + skip * out->channels, kept * sizeof(float));
    memset(out->samples + kept, 0, (out->frames * out->channels - kept) * sizeof(float));
}

/* Resamples as if the loop went round for ever: before it too, if nothing else comes before. */
static void resample_looped(const Recording *in, double ratio, Recording *out)
{
    gsize period = in->loop_end - in->loop_start;
    gsize margin = (gsize)(SETTLE_FRAMES / MIN(ratio, 1));
    gsize before = in->loop_start ? 0 : margin;
    gsize frames = before + in->frames + 3 * margin;
    gsize first = round_up(before, period) - before;
    g_autofree float *input = g_new(float, frames * in->channels);
    for (gsize i = 0; i < frames; i++)
        for (guint channel = 0; channel < in->channels; channel++)
            input[i * in->channels + channel] = pcm_sample(in, first + i, channel, TRUE);
    run_resampler(input, frames, ratio, (gsize)llround((double)before * ratio), out);
}

Recording *pcm_resample(const Recording *in, double rate, gsize loop_unit)
{
    double ratio = rate / in->rate, old_period = (double)(in->loop_end - in->loop_start);
    gsize unit = MAX(loop_unit, 1);
    gsize period = unit * MAX(1, llround(old_period * ratio / (double)unit));
    if (loop_unit)
        ratio = (double)period / old_period;
    gboolean seamless = loop_unit && in->loop_end == in->frames;
    gsize start = (gsize)llround((double)in->loop_start * ratio);
    if (seamless && in->loop_start && ratio != 1)
        start += (gsize)(SETTLE_FRAMES * MAX(ratio, 1));
    gsize frames = (gsize)llround((double)in->frames * ratio);

    Recording *out = recording_new(seamless ? start + period : MAX(frames, start + period),
                                   in->channels, loop_unit ? in->rate * ratio : rate);
    out->loop_start = start;
    out->loop_end = start + period;
    out->has_loop = in->has_loop;
    out->is_8_bit = in->is_8_bit;
    if (seamless)
        resample_looped(in, ratio, out);
    else
        run_resampler(in->samples, in->frames, ratio, 0, out);
    return out;
}

/* The power that passes a fourth-order Butterworth high-pass filter. */
static double power_above(const Recording *mono, double frequency)
{
    static const double damping[2] = { 0.7654, 1.8478 };
    double k = tan(G_PI * frequency / mono->rate), power = 0;
    double band[2] = { 0 }, low[2] = { 0 };
    double scale[2] = { 1 / (1 + k * (k + damping[0])), 1 / (1 + k * (k + damping[1])) };
    for (gsize i = 0; i < mono->frames; i++) {
        double high = mono->samples[i] + 1e-20; /* Keeps silence from turning denormal. */
        for (int stage = 0; stage < 2; stage++) {
            high = (high - (k + damping[stage]) * band[stage] - low[stage]) * scale[stage];
            low[stage] += 2 * k * (band[stage] + k * high);
            band[stage] += 2 * k * high;
        }
        power += high * high;
    }
    return power;
}

double pcm_needed_rate(const Recording *mono, double floor)
{
    static const double rates[] = { 8000, 11025, 16000, 22050, 32000 };
    double power = 0;
    for (gsize i = 0; i < mono->frames; i++)
        power += mono->samples[i] * mono->samples[i];
    /* The chip interpolates along straight lines, which needs more than two samples a cycle. */
    for (gsize i = 0; i < G_N_ELEMENTS(rates) && rates[i] < mono->rate; i++)
        if (power_above(mono, 0.3 * rates[i]) <= floor * power)
            return rates[i];
    return MIN(mono->rate, DN_SOUND_CHIP_RATE);
}

int pcm_normalise(Recording *recording)
{
    double peak = MAX(recording_peak(recording), 1e-6);
    int loss = (int)CLAMP(floor(loss_from_gain(peak)), G_MININT8, G_MAXINT8);
    recording_scale(recording, 1 / gain_from_loss(loss));
    return loss;
}

gint16 pcm_to_16_bit(float sample)
{
    return (gint16)lrintf(CLAMP(sample * 32768, -32768, 32767));
}

void put_sample(GByteArray *out, float sample, gboolean is_8_bit)
{
    if (is_8_bit)
        put_u8(out, lrintf(CLAMP(sample * 128, -128, 127)));
    else
        put_u16(out, pcm_to_16_bit(sample));
}

void put_wave(GByteArray *out, const DnWave *wave)
{
    put_u32(out, wave->address);
    put_u16(out, wave->loop_start);
    put_u16(out, wave->end);
    put_u16(out, wave->pitch);
    put_u8(out, wave->flags);
    put_u8(out, wave->loss);
}

int pitch_from_rate(double rate)
{
    return (int)lround(DN_PITCH_OCTAVE * log2(rate / DN_SOUND_CHIP_RATE));
}

double loss_from_gain(double gain)
{
    return -DN_LOSS_HALF * log2(MAX(gain, 1e-9));
}

double gain_from_loss(double loss)
{
    return exp2(-loss / DN_LOSS_HALF);
}
