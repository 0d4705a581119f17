#include "import/sound_file.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"

#include <math.h>
#include <sndfile.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SNDFILE, sf_close)

enum {
    BLOCK_FRAMES = 4096,
    MIN_RATE = 1000,
    MAX_RATE = 768000,
    TAGS_WITHIN = 1 << 20,
    SIZE_SLACK = 64
};

double sound_file_seconds(const char *path)
{
    g_autoptr(Guard) guard = guard_begin(path, "sound", 0);
    SF_INFO info = { 0 };
    g_autoptr(SNDFILE) sound = sf_open(path, SFM_READ, &info);
    return sound ? (double)info.frames / info.samplerate : 0;
}

/* How much of a channel goes left (side 0) or right. Beyond stereo, only the file's order tells. */
static float share(const SF_INFO *info, int channel, int side)
{
    if (info->channels <= 2)
        return channel == side;
    static const char wave_order[] = "LRCCLRLR", vorbis_order[] = "LCRLRLRC";
    gboolean vorbis = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    int place = info->channels == 4 || info->channels > 8
                    ? "LR"[channel % 2]
                    : (vorbis ? vorbis_order : wave_order)[channel];
    if (place == 'C' || (info->channels == 6 && vorbis && channel == 5))
        return 0.5F * G_SQRT2;
    return place == "LR"[side];
}

static gsize read_frames(SNDFILE *sound, const SF_INFO *info, Recording *out)
{
    g_autofree float *block = g_new(float, (gsize)BLOCK_FRAMES * info->channels);
    gsize done = 0;
    for (sf_count_t count;
         (count = sf_readf_float(sound, block, MIN(BLOCK_FRAMES, out->frames - done))) > 0;
         done += count)
        for (int channel = 0; channel < info->channels; channel++)
            for (guint side = 0; side < out->channels; side++) {
                float gain = share(info, channel, (int)side);
                for (sf_count_t i = 0; gain && i < count; i++) {
                    float sample = block[i * info->channels + channel];
                    if (fabsf(sample) < 1e9F) /* Not so of a NaN. */
                        out->samples[(done + i) * out->channels + side] += gain * sample;
                }
            }
    return done;
}

/* A Vorbis comment, which libsndfile does not pass on. Each follows its 32-bit length. */
static gint64 find_tag(GBytes *file, const char *name)
{
    gsize size, length = strlen(name);
    const char *data = g_bytes_get_data(file, &size);
    for (gsize at = 4; at + length < MIN(size, TAGS_WITHIN); at++) {
        if (memcmp(data + at - 3, "\0\0", 3) != 0 || g_ascii_strncasecmp(data + at, name, length))
            continue;
        g_autofree char *comment = g_strndup(data + at, (guint8)data[at - 4]);
        if (strlen(comment) > length)
            return g_ascii_strtoll(comment + length, NULL, 10);
    }
    return -1;
}

static void set_loop(Recording *recording, gint64 start, gint64 end)
{
    end = MIN(end, (gint64)recording->frames);
    if (start < 0 || start >= end)
        return;
    recording->has_loop = TRUE;
    recording->loop_start = start;
    recording->loop_end = recording->frames = end;
}

/* Turns a loop that goes back and forth into one that only goes forth. */
static void unfold_loop(Recording *recording)
{
    gsize end = recording->loop_end, count = end - recording->loop_start;
    guint channels = recording->channels;
    recording->samples = g_renew(float, recording->samples, (end + count) * channels);
    for (gsize i = 0; i < count; i++)
        memcpy(&recording->samples[(end + i) * channels],
               &recording->samples[(end - 1 - i) * channels], channels * sizeof(float));
    recording->loop_end = recording->frames = end + count;
}

static void read_loop(SNDFILE *sound, GBytes *file, Recording *recording)
{
    SF_INSTRUMENT instrument = { 0 };
    if (sf_command(sound, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
        set_loop(recording, instrument.loops[0].start, instrument.loops[0].end);
        if (recording->has_loop && instrument.loops[0].mode == SF_LOOP_ALTERNATING)
            unfold_loop(recording);
        return;
    }
    gint64 start = MIN(find_tag(file, "LOOPSTART="), G_MAXINT32);
    gint64 length = MIN(find_tag(file, "LOOPLENGTH="), G_MAXINT32),
           end = find_tag(file, "LOOPEND=");
    set_loop(recording, start, length > 0 ? start + length : end > 0 ? end : G_MAXINT64);
}

/*
 * libsndfile reads what there is of a WAV or AIFF file without complaint. Recorders that cannot
 * know the size write 0 or a huge one, and others miscount by a header or a byte of padding.
 */
static gboolean is_cut_short(GBytes *file)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    guint32 claimed = size < 8                   ? 0
                      : !memcmp(data, "RIFF", 4) ? GUINT32_SWAP_LE_BE(get_u32(data + 4))
                      : !memcmp(data, "FORM", 4) ? get_u32(data + 4)
                                                 : 0;
    return claimed > size + SIZE_SLACK && claimed <= FILE_SIZE_LIMIT;
}

static gboolean check_header(GBytes *file, const SF_INFO *info, const char *path,
                             double max_seconds, GError **error)
{
    if (info->samplerate < MIN_RATE || info->samplerate > MAX_RATE)
        return fail(error, path, "its rate is %d Hz; export it at between %d and %d Hz",
                    info->samplerate, MIN_RATE, MAX_RATE);
    if (info->frames == SF_COUNT_MAX || is_cut_short(file))
        return fail(error, path, "the file is cut short; export it again");
    return recording_check_length(path, (double)info->frames / info->samplerate, max_seconds,
                                  error);
}

Recording *sound_file_read(GBytes *file, const char *path, double max_seconds, GError **error)
{
    g_autoptr(Guard) guard = guard_begin(path, "sound", 4 * g_bytes_get_size(file));
    SF_INFO info = { 0 };
    g_autoptr(SNDFILE) sound = sf_open(path, SFM_READ, &info);
    if (!sound) {
        fail(error, path, "%s; export it as WAV, FLAC, Ogg, MIDI or a tracker module",
             sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT
                 ? "this is no kind of sound that Dione reads"
                 : "the file is damaged");
        return NULL;
    }
    if (!check_header(file, &info, path, max_seconds, error))
        return NULL;
    g_autoptr(Recording) recording =
        recording_new(info.frames, MIN(info.channels, 2), info.samplerate);
    gsize count = read_frames(sound, &info, recording);
    /* An MP3's header gives only an estimate. */
    if (count < recording->frames && (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG) {
        fail(error, path, "the file is damaged or cut short after %.2f s; export it again",
             (double)count / info.samplerate);
        return NULL;
    }
    recording->frames = recording->loop_end = count;
    int encoding = info.format & SF_FORMAT_SUBMASK;
    recording->is_8_bit = encoding == SF_FORMAT_PCM_U8 || encoding == SF_FORMAT_PCM_S8;
    read_loop(sound, file, recording);
    return g_steal_pointer(&recording);
}
