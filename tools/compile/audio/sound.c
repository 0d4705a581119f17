/* A sound effect: one channel in sound RAM, at the best rate and depth that fit its share. */
#include "base/bytes.h"
#include "compile/audio/pcm.h"
#include "compile/audio/source.h"
#include "import/sound_file.h"

#include <math.h>

#define MAX_SECONDS 60
#define LONGEST_GUESSED 6 /* Seconds: a longer file, given alone, is taken for music. */
#define INAUDIBLE 1e-5    /* Of the power. */
#define GUARD_SECONDS 0.046
#define EDGE_STEP 0.02 /* A sound that starts or stops further from 0 would click. */

enum {
    MIN_RATE = 4000,
    MIN_16_BIT_RATE = 16000, /* Below this, hiss is the lesser evil. */
};

typedef struct Layout {
    double rate;
    gboolean is_8_bit;
    gsize loop_unit;
    gsize chunk, chunk_count, guard; /* As in DnSoundHeader. */
    gsize bytes;
} Layout;

static gsize divide_up(gsize value, gsize divisor)
{
    return (value + divisor - 1) / divisor;
}

/* A loop must be whole chunks: a long one is divided, and a short one repeated. */
static Layout lay_out(const Recording *sound, double rate, gboolean is_8_bit)
{
    Layout layout = { .rate = rate, .is_8_bit = is_8_bit, .loop_unit = sound->has_loop };
    double ratio = rate / sound->rate;
    gsize frames = MAX(1, llround((double)sound->frames * ratio));
    gsize period = MAX(1, llround((double)(sound->loop_end - sound->loop_start) * ratio));
    gsize samples = frames + 1;
    if (frames > DN_SOUND_SLOT_SAMPLES) {
        gsize whole = sound->has_loop ? period : frames;
        gsize parts = divide_up(whole, DN_SOUND_MAX_CHUNK);
        layout.chunk = divide_up(whole, parts);
        layout.chunk *= DN_SOUND_MAX_CHUNK / layout.chunk;
        layout.chunk_count = parts + divide_up(frames - MIN(frames, whole), layout.chunk);
        layout.loop_unit *= parts;
        layout.guard = MIN(DN_SOUND_MAX_GUARD, 2 * (gsize)(GUARD_SECONDS * rate / 2));
        samples = layout.guard + layout.chunk_count * (layout.chunk + layout.guard);
    }
    layout.bytes = round_up(is_8_bit ? samples : 2 * samples, 2);
    return layout;
}

/* The sound at the best quality that fits. Resampling moves its loop, so each try is real. */
static Recording *fit(const Recording *source, double best_rate, gsize share, Layout *layout)
{
    double rate = best_rate;
    gboolean is_8_bit = source->is_8_bit;
    for (;;) {
        gboolean last = is_8_bit && rate <= MIN_RATE;
        Layout guess = lay_out(source, rate, is_8_bit);
        if (guess.bytes <= share || last) {
            g_autoptr(Recording) sound = pcm_resample(source, rate, guess.loop_unit);
            *layout = lay_out(sound, sound->rate, is_8_bit);
            gboolean whole = !layout->loop_unit ||
                             (sound->loop_end - sound->loop_start) % layout->loop_unit == 0;
            if (whole && (layout->bytes <= share || last))
                return g_steal_pointer(&sound);
        }
        rate *= 0.98;
        if (!is_8_bit && rate < MIN_16_BIT_RATE) {
            is_8_bit = TRUE;
            rate = best_rate;
        }
    }
}

static void put_samples(GByteArray *out, const Recording *sound, gsize first, gsize count,
                        gboolean is_8_bit)
{
    for (gsize i = first; i < first + count; i++)
        put_sample(out, pcm_sample(sound, i, 0, sound->has_loop), is_8_bit);
}

static GByteArray *encode(const Recording *sound, const Layout *layout)
{
    GByteArray *out = g_byte_array_new();
    if (!layout->chunk_count)
        put_samples(out, sound, 0, sound->frames + 1, layout->is_8_bit);
    for (gsize chunk = 0; chunk < layout->chunk_count; chunk++) {
        put_zeros(out, layout->is_8_bit ? layout->guard : 2 * layout->guard);
        put_samples(out, sound, chunk * layout->chunk, layout->chunk, layout->is_8_bit);
    }
    put_zeros(out, layout->bytes - out->len);
    return out;
}

static GByteArray *make_header(const Recording *sound, const Layout *layout, guint32 address,
                               int loss)
{
    gboolean chunked = layout->chunk_count > 0;
    GByteArray *out = g_byte_array_new();
    put_u32(out, DN_SOUND_MAGIC);
    put_u16(out, DN_SOUND_VERSION);
    put_u16(out, layout->chunk_count);
    put_wave(out, &(DnWave){
                      .address = address + layout->guard * (layout->is_8_bit ? 1 : 2),
                      .loop_start = sound->has_loop && !chunked ? sound->loop_start : 0,
                      .end = chunked ? layout->chunk : sound->frames,
                      .pitch = (gint16)pitch_from_rate(sound->rate),
                      .flags = (layout->is_8_bit ? DN_WAVE_8_BIT : 0) |
                               (sound->has_loop ? DN_WAVE_LOOP : 0),
                      .loss = (gint8)loss,
                  });
    put_u16(out, layout->guard);
    put_u16(out, layout->chunk_count - (chunked ? layout->loop_unit : 0));
    return out;
}

static Recording *read_sound(AssetBuild *build, GError **error)
{
    g_autoptr(Recording) file = source_recording(build, MAX_SECONDS, error);
    if (!file)
        return NULL;
    Recording *sound = pcm_mono(file);
    if (option_given(asset_options(build), "loop"))
        sound->has_loop = option_bool(asset_options(build), "loop");
    if (sound->has_loop) {
        sound->frames = sound->loop_end;
        return sound;
    }
    sound->loop_start = 0;
    sound->loop_end = sound->frames;
    float edge = EDGE_STEP * recording_peak(sound);
    if (fabsf(sound->samples[0]) > edge)
        recording_dip(sound, 0);
    if (fabsf(sound->samples[sound->frames - 1]) > edge)
        recording_dip(sound, sound->frames);
    return sound;
}

static gboolean compile_sound(AssetBuild *build, GError **error)
{
    g_autoptr(Recording) source = read_sound(build, error);
    if (!source)
        return FALSE;
    const Options *options = asset_options(build);
    double best_rate = option_given(options, "rate") ? option_int(options, "rate")
                                                     : pcm_needed_rate(source, INAUDIBLE);
    Layout layout;
    g_autoptr(Recording) sound =
        fit(source, best_rate, asset_share(build, DN_MEMORY_SOUND), &layout);
    /* Scaling would only round 8-bit samples a second time. */
    int loss = source->is_8_bit && sound->rate == source->rate ? 0 : pcm_normalise(sound);

    guint32 address;
    if (!asset_reserve(build, DN_MEMORY_SOUND, layout.bytes, 4, &address, error))
        return FALSE;
    g_autoptr(GByteArray) samples = encode(sound, &layout);
    asset_upload(build, DN_MEMORY_SOUND, address, samples->data, samples->len);
    gboolean reduced = sound->rate < 0.985 * best_rate || layout.is_8_bit != source->is_8_bit;
    asset_note(build, "%.2f s%s at %.0f Hz, %d bits%s", (double)sound->frames / sound->rate,
               sound->has_loop ? ", looped," : "", sound->rate, layout.is_8_bit ? 8 : 16,
               reduced ? ", reduced to fit sound RAM" : "");
    g_autoptr(GByteArray) header = make_header(sound, &layout, address, loss);
    return asset_store(build, DN_MEMORY_LOW, header->data, header->len, error);
}

static int guess_sound(const char *path)
{
    return sound_file_seconds(path) <= LONGEST_GUESSED ? 75 : 25;
}

static const OptionSpec sound_options[] = {
    { "loop", OPTION_BOOL, .preset = NULL },
    { "rate", OPTION_INT, .min = MIN_RATE, .max = DN_SOUND_CHIP_RATE },
    { 0 },
};

const AssetKind sound_kind = {
    .name = "sound",
    .extensions = SOUND_FILE_EXTENSIONS,
    .guess = guess_sound,
    .viewer = "audio",
    .magic = DN_SOUND_MAGIC,
    .version = DN_SOUND_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1 << DN_MEMORY_SOUND,
    .options = (const OptionSpec *const[]){ sound_options, source_options, NULL },
    .compile = compile_sound,
};
