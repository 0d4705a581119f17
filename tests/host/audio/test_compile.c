/* Sounds and songs, from files to what the console reads. */
#include "base/bytes.h"
#include "base/file.h"
#include "compile/audio/envelope.h"
#include "compile/audio/loop.h"
#include "compile/audio/pcm.h"
#include "compile/job.h"
#include "format/music.h"
#include "support/compiling.h"
#include "support/console.h"
#include "support/listening.h"
#include "support/midi_writer.h"

#include <math.h>
#include <sndfile.h>

extern const AssetKind sound_kind, music_kind;

#define FIELD(bytes, type, field)                                                                  \
    ((const guint8 *)g_bytes_get_data(bytes, NULL) + offsetof(type, field))

static char *save(const char *name, Recording *sound, int format)
{
    char *path = test_output_path(name);
    write_sound(path, sound, format);
    recording_free(sound);
    return path;
}

static char *save_bytes(const char *name, const void *data, gsize size)
{
    char *path = test_output_path(name);
    g_assert_true(file_write(path, data, size, NULL));
    return path;
}

static AssetOutput *compile_within(const AssetKind *kind, const char *path, guint32 budget)
{
    g_autoptr(Options) options = options_new(kind->options);
    g_autoptr(MemoryMap) map = memory_map_new();
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    AssetJob job = { kind, "test", path, "TEST", options, .map = map, .tracks = tracks };
    job.budget[DN_MEMORY_SOUND] = budget;
    g_autoptr(GError) error = NULL;
    AssetOutput *output = asset_job_run(&job, &error);
    g_assert_no_error(error);
    return output;
}

static GBytes *bank_of(const AssetOutput *output)
{
    return asset_output_find(output, ASSET_ITEM_UPLOAD, DN_MEMORY_SOUND)->bytes;
}

static GBytes *header_of(const AssetOutput *output)
{
    return asset_output_find(output, ASSET_ITEM_STORE, DN_MEMORY_LOW)->bytes;
}

/* What the chip would play, with the loop, if any, twice. */
static Recording *decode_sound(const AssetOutput *output)
{
    GBytes *header = header_of(output);
    gsize chunks = get_u16(FIELD(header, DnSoundHeader, chunk_count));
    gsize size = get_u16(FIELD(header, DnSoundHeader, wave.end));
    gsize guard = get_u16(FIELD(header, DnSoundHeader, guard));
    guint8 flags = *FIELD(header, DnSoundHeader, wave.flags);
    g_assert(size > 0);
    gsize end = size * MAX(chunks, 1);
    gsize loop = chunks ? size * get_u16(FIELD(header, DnSoundHeader, loop_chunk))
                        : get_u16(FIELD(header, DnSoundHeader, wave.loop_start));
    double octaves =
        (gint16)get_u16(FIELD(header, DnSoundHeader, wave.pitch)) / (double)DN_PITCH_OCTAVE;
    Recording *sound = recording_new(flags & DN_WAVE_LOOP ? 2 * end - loop : end, 1,
                                     DN_SOUND_CHIP_RATE * exp2(octaves));
    const guint8 *bank = g_bytes_get_data(bank_of(output), NULL);
    for (gsize i = 0; i < sound->frames; i++) {
        gsize sample = i < end ? i : i - end + loop;
        sample += guard * (1 + sample / size);
        sound->samples[i] = flags & DN_WAVE_8_BIT ? (gint8)bank[sample] / 128.0F
                                                  : (gint16)get_u16(bank + 2 * sample) / 32768.0F;
    }
    recording_scale(sound, gain_from_loss((gint8)*FIELD(header, DnSoundHeader, wave.loss)));
    return sound;
}

static void assert_tone(const char *path, double seconds, double hertz)
{
    g_autoptr(AssetOutput) output = compile_within(&sound_kind, path, 400000);
    g_autoptr(Recording) sound = decode_sound(output);
    g_assert_cmpfloat_with_epsilon((double)sound->frames / sound->rate, seconds, 0.002);
    g_assert_cmpfloat_with_epsilon(tone_pitch(sound, 0.05, seconds - 0.05), hertz, 0.002 * hertz);
    g_assert_cmpfloat_with_epsilon(level_between(sound, 0.05, seconds - 0.05), 0.5 / G_SQRT2, 0.02);
}

static void test_file_formats(void)
{
    static const struct {
        const char *name;
        int format, rate;
    } files[] = {
        { "a.wav", SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 5512 },
        { "b c.WAV", SF_FORMAT_WAVEX | SF_FORMAT_PCM_32, 192000 },
        { "é.wav", SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 11025 },
        { "d.aiff", SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 22254 },
        { "e.flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 96000 },
        { "f.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 48000 },
        { "really-ogg.wav", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44100 },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = save(
            files[i].name, make_tone(0.4, files[i].rate, 440, i % 2 ? 440 : 0), files[i].format);
        assert_tone(path, 0.4, 440);
    }
}

static void test_channels(void)
{
    g_autofree char *opposed =
        save("opposed.wav", make_tone(0.4, 44100, 440, -440), SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    assert_tone(opposed, 0.4, 440);

    g_autoptr(Recording) tone = make_tone(0.4, 48000, 440, 0);
    Recording *surround = recording_new(tone->frames, 6, tone->rate);
    for (gsize i = 0; i < tone->frames; i++)
        surround->samples[6 * i + 2] = G_SQRT2 * tone->samples[i];
    g_autofree char *centred = save("centred.wav", surround, SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    assert_tone(centred, 0.4, 440);
}

/* Whatever its length and share, a looped sound fits, keeps its pitch and has no seam. */
static void test_any_loop_fits(void)
{
    for (int round = 0; round < 24; round++) {
        enum { HERTZ = 450, RATE = 44100, CYCLE = RATE / HERTZ };
        gsize intro = round % 2 ? g_test_rand_int_range(1, 80000) : 0;
        gsize frames = intro + CYCLE * (gsize)exp2(g_test_rand_double_range(1, 11));
        Recording *tone = make_tone((double)frames / RATE, RATE, HERTZ, 0);
        /* A little treble, which keeps the rate up. */
        g_autoptr(Recording) treble = make_tone((double)frames / RATE, RATE, 25 * HERTZ, 0);
        for (gsize i = 0; i < frames; i++)
            tone->samples[i] += 0.006F * treble->samples[i];
        tone->has_loop = TRUE;
        tone->loop_start = intro;
        g_autofree char *path = save("loop.wav", tone, SF_FORMAT_WAV | SF_FORMAT_PCM_16);

        guint32 budget = 1000 + (guint32)((double)frames * g_test_rand_double_range(0.4, 2.6));
        g_autoptr(AssetOutput) output = compile_within(&sound_kind, path, MIN(budget, 480000));
        g_assert_cmpuint(g_bytes_get_size(bank_of(output)), <=, budget);
        g_autoptr(Recording) sound = decode_sound(output);
        double end = (double)(sound->frames - 1) / sound->rate;
        g_assert_cmpfloat_with_epsilon(tone_pitch(sound, 0.002, end), HERTZ, 0.003 * HERTZ);
        g_assert_cmpfloat(worst_click(sound, 0.003, end, HERTZ), <, 0.03);
    }
}

static void test_loop_tags(void)
{
    g_autofree char *path = test_output_path("tagged.flac");
    SF_INFO info = { .samplerate = 8000,
                     .channels = 1,
                     .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_16 };
    SNDFILE *sound = sf_open(path, SFM_WRITE, &info);
    /* libsndfile writes only the tags that it knows, so these are renamed below. */
    sf_set_string(sound, SF_STR_COPYRIGHT, "1000");
    sf_set_string(sound, SF_STR_ARTIST, "....2500");
    sf_writef_float(sound, (float[4000]){ 0.5F }, 4000);
    sf_close(sound);
    GByteArray *file = g_bytes_unref_to_array(file_read(path, NULL));
    memcpy(memmem(file->data, file->len, "copyright=", 10), (char[10]){ "LOOPSTART=" }, 10);
    memcpy(memmem(file->data, file->len, "artist=....", 11), (char[11]){ "LoopLength=" }, 11);
    g_assert_true(file_write(path, file->data, file->len, NULL));
    g_byte_array_unref(file);

    g_autoptr(Recording) recording = recording_import(path, NULL, 10, NULL);
    g_assert_true(recording->has_loop);
    g_assert_cmpuint(recording->loop_start, ==, 1000);
    g_assert_cmpuint(recording->loop_end, ==, 3500);
}

static void test_bad_files(void)
{
    g_autofree char *empty = save_bytes("empty.wav", "", 0);
    assert_refused(&sound_kind, empty, NULL, "empty.wav: error: ");
    g_autofree char *text = save_bytes("text.mod", "This is not music at all.", 25);
    assert_refused(&music_kind, text, NULL, "text.mod: error: this is no kind of sound");
    g_autofree char *none =
        save("none.wav", make_tone(0, 8000, 1, 0), SF_FORMAT_WAV | SF_FORMAT_PCM_16);
    assert_refused(&sound_kind, none, NULL, "holds no sound");
    g_autofree char *endless =
        save("endless.wav", make_tone(61, 2000, 100, 0), SF_FORMAT_WAV | SF_FORMAT_PCM_U8);
    assert_refused(&sound_kind, endless, NULL, "it lasts 61 s");
    assert_refused(&music_kind, endless, OPTIONS("as=sequence"), "only a MIDI file");
    assert_refused(&music_kind, endless, OPTIONS("loop-start=70"), "must start before its end");
    assert_refused(&music_kind, endless, OPTIONS("loop-end=70"), "ends after the file's 61.000 s");

    const int formats[] = { SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_FLAC | SF_FORMAT_PCM_16,
                            SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_AIFF | SF_FORMAT_PCM_16 };
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *whole = save("whole", make_tone(4, 44100, 440, 3000), formats[i]);
        g_autoptr(GBytes) file = file_read(whole, NULL);
        g_autofree char *cut =
            save_bytes("cut", g_bytes_get_data(file, NULL), g_bytes_get_size(file) * 3 / 4);
        assert_refused(&sound_kind, cut, NULL, "cut short");
    }
}

static char *save_song(void)
{
    g_autoptr(GBytes) file = midi_write((const MidiMessage[]){ { 0, "C1 30" },
                                                               { 0, "90 24 60" },
                                                               { 0, "91 40 60" },
                                                               { 0, "99 31 60" },
                                                               { 200, "90 3C 40" },
                                                               { 400, "90 54 7F" },
                                                               { 600, "99 24 60" },
                                                               { 1500, "FF 2F 00" },
                                                               { 0 } });
    return save_bytes("song.mid", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

static void test_bank_fits(void)
{
    g_autofree char *path = save_song();
    for (guint32 budget = 6000; budget < 400000; budget *= 7) {
        g_autoptr(AssetOutput) output = compile_within(&music_kind, path, budget);
        g_assert_cmpuint(g_bytes_get_size(bank_of(output)), <=, budget);
        g_assert_cmpuint(g_bytes_get_size(bank_of(output)), >, budget * 9 / 10);
    }
}

static void test_sequence_repeats_exactly(void)
{
    g_autofree char *path = save_song();
    g_autoptr(AssetOutput) first = compile_within(&music_kind, path, 50000);
    g_autoptr(AssetOutput) second = compile_within(&music_kind, path, 50000);
    g_assert_true(g_bytes_equal(bank_of(first), bank_of(second)));
    g_assert_true(g_bytes_equal(header_of(first), header_of(second)));
    const AssetItem *notice = asset_output_find(first, ASSET_ITEM_NOTICE, 0);
    assert_contains((const char *)g_bytes_get_data(notice->bytes, NULL),
                    "Permission is hereby granted");

    g_autofree char *wrong = g_strconcat("soundfont=", path, NULL);
    assert_refused(&music_kind, path, OPTIONS(wrong), "this is not a SoundFont");
}

static void test_envelope_follows_decay(void)
{
    for (int round = 0; round < 10; round++) {
        double early = g_test_rand_double_range(20, 90), late = g_test_rand_double_range(0, 8);
        double knee = g_test_rand_double_range(4, 18), at_knee = knee / early;
        g_autoptr(Recording) note = make_tone(3, 8000, 440, 0);
        for (gsize i = 0; i < note->frames; i++) {
            double seconds = (double)i / note->rate;
            note->samples[i] *=
                (float)pow(10, -MIN(early * seconds, knee + late * (seconds - at_knee)) / 20);
        }
        Contour contour = contour_measure(note, 440);
        Envelope envelope;
        envelope_fit_decays(&envelope, &contour, 0, 0.1, 3);
        double level = contour_at(&contour, 0.1) + envelope_fall(&envelope, 0.1);
        for (int tenths = 2; tenths < 25; tenths++)
            g_assert_cmpfloat_with_epsilon(level - envelope_fall(&envelope, tenths / 10.0),
                                           contour_at(&contour, tenths / 10.0), 3.5);
        contour_clear(&contour);
    }
}

static void test_made_loop_is_in_tune(void)
{
    for (int round = 0; round < 20; round++) {
        double hertz = g_test_rand_double_range(60, 2000);
        g_autoptr(Recording) sample = make_tone(0.1, 11025, hertz, 0);
        loop_make(sample);
        g_autoptr(Recording) played = recording_new(11026, 1, sample->rate);
        for (gsize i = 0; i < played->frames; i++)
            played->samples[i] = pcm_sample(sample, i, 0, TRUE);
        g_assert_cmpfloat_with_epsilon(tone_pitch(played, 0.1, 1), hertz, 0.002 * hertz);
        g_assert_cmpfloat(worst_click(played, 0, 1, hertz), <, 0.005);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/audio/compile/file-formats", test_file_formats);
    g_test_add_func("/audio/compile/channels", test_channels);
    g_test_add_func("/audio/compile/any-loop-fits", test_any_loop_fits);
    g_test_add_func("/audio/compile/loop-tags", test_loop_tags);
    g_test_add_func("/audio/compile/bad-files", test_bad_files);
    g_test_add_func("/audio/compile/bank-fits", test_bank_fits);
    g_test_add_func("/audio/compile/sequence-repeats-exactly", test_sequence_repeats_exactly);
    g_test_add_func("/audio/compile/envelope-follows-decay", test_envelope_follows_decay);
    g_test_add_func("/audio/compile/made-loop-is-in-tune", test_made_loop_is_in_tune);
    return g_test_run();
}
