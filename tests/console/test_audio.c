/* Effects and the three kinds of music, judged by the sound that the emulator puts out. */
#include "base/file.h"
#include "support/console.h"
#include "support/listening.h"
#include "support/midi_writer.h"

#include <math.h>
#include <sndfile.h>

#define FLOOR 0.002
#define FULL_LEVEL (0.25 / G_SQRT2) /* Of a test tone, after 6 dB of headroom. */
#define SMOOTH 0.004                /* A step of 1/60 of the tone's amplitude. */

#define assert_near(found, wanted, fraction)                                                       \
    g_assert_cmpfloat_with_epsilon(found, wanted, (fraction) * (wanted))

/* Seconds. */
#define START 0.5
#define BEEP 0.3
#define LONG 1.6
#define SONG 3.0

enum { NOTES = 10, NOTE_PULSES = 300 };

static char *project;

static void add_file(const char *name, const void *data, gsize size)
{
    g_autofree char *path = g_build_filename(project, name, NULL);
    g_assert_true(file_update(path, data, size, NULL));
}

static void add_sound(const char *name, Recording *sound, double loop_start, int format)
{
    g_autofree char *path = g_build_filename(project, name, NULL);
    sound->has_loop = loop_start >= 0;
    sound->loop_start = (gsize)(MAX(loop_start, 0) * sound->rate);
    write_sound(path, sound, SF_FORMAT_WAV | format);
    recording_free(sound);
}

/* A short A on the flute, every 0.3 s; the tempo doubles half-way. */
static void add_notes(void)
{
    MidiMessage messages[2 * NOTES + 6] = { { 0, "C0 49" } }, *next = messages + 1;
    guint pulse = 0;
    for (int note = 0; note < NOTES; note++) {
        guint scale = note < NOTES / 2 ? 1 : 2;
        if (note == NOTES / 2)
            *next++ = (MidiMessage){ pulse, "FF 51 03 03 D0 90" };
        if (note == NOTES - 1)
            *next++ = (MidiMessage){ pulse, "E0 7F 7F" };
        *next++ = (MidiMessage){ pulse, "90 45 64" };
        *next++ = (MidiMessage){ pulse + scale * 120, "80 45 00" };
        pulse += scale * NOTE_PULSES;
    }
    *next = (MidiMessage){ pulse, "FF 2F 00" };
    g_autoptr(GBytes) file = midi_write(messages);
    add_file("sequence", g_bytes_get_data(file, NULL), g_bytes_get_size(file));
}

/* Each asset gets a file of its own name. */
static void make_project(void)
{
    g_autoptr(GRegex) asset = g_regex_new("(sound|music|data) (\\w+) = .*", 0, 0, NULL);
    project = test_output_path("audio");
    for (const char *const *name = (const char *[]){ "dione.ini", "src/main.c", NULL }; *name;
         name++) {
        g_autofree char *path =
            g_test_build_filename(G_TEST_DIST, "tests/games/audio", *name, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        g_autofree char *copy = g_regex_replace(asset, text, -1, 0, "\\1 \\2 = \\2", 0, NULL);
        add_file(*name, copy, strlen(copy));
    }
    add_sound("beep", make_tone(BEEP, 48000, 1000, 1000), -1, SF_FORMAT_PCM_24);
    add_sound("hum", make_tone(0.15, 32000, 300, 0), 0.05, SF_FORMAT_PCM_16);
    add_sound("local", make_tone(0.15, 32000, 300, 0), 0.05, SF_FORMAT_PCM_16);
    /* High enough to keep the full rate, and so pass 65,535 samples. */
    add_sound("long", make_tone(LONG, 44100, 3000, 0), -1, SF_FORMAT_FLOAT);
    add_sound("long_loop", make_tone(LONG, 44100, 3000, 0), 0.4, SF_FORMAT_PCM_16);
    add_sound("stream", make_tone(SONG, 44100, 300, 450), -1, SF_FORMAT_PCM_16);
    add_sound("track", make_tone(SONG, 44100, 300, 450), -1, SF_FORMAT_PCM_16);
    add_notes();

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree guint32 *noise = g_new(guint32, 1 << 17);
    for (int i = 0; i < 1 << 17; i++)
        noise[i] = g_rand_int(random);
    add_file("first_half", noise, sizeof *noise << 17);
    add_file("second_half", noise, sizeof *noise << 17);
}

typedef struct Heard {
    Run *run;
    Recording *left, *right;
    double length;
} Heard;

static void heard_clear(Heard *heard)
{
    run_free(heard->run);
    recording_free(heard->left);
    recording_free(heard->right);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Heard, heard_clear)

/* Moves a recording so that its first sound comes at START. */
static Recording *hear_ear(const Run *run, Ear ear)
{
    g_autoptr(Recording) both = listen_to(run, EAR_BOTH);
    g_autoptr(Recording) sound = listen_to(run, ear);
    double first = first_sound(both, 0, INFINITY, FLOOR);
    g_assert_cmpfloat(first, <, 2);
    gsize from = (gsize)(first * sound->rate), to = (gsize)(START * sound->rate);
    Recording *moved = recording_new(sound->frames - from + to, 1, sound->rate);
    memcpy(moved->samples + to, sound->samples + from, (sound->frames - from) * sizeof(float));
    return moved;
}

static Heard hear(const char *scenario, const char *song, gboolean pal)
{
    g_autofree char *scenario_define = g_strconcat("SCENARIO=", scenario, NULL);
    g_autofree char *song_define = g_strconcat("SONG=ASSET_", song, NULL);
    Heard heard = { .run = play(&(Play){ project, DEFINES(scenario_define, song_define),
                                         .run = { .sound = TRUE, .pal = pal } }) };
    heard.left = hear_ear(heard.run, EAR_LEFT);
    heard.right = hear_ear(heard.run, EAR_RIGHT);
    heard.length = (double)heard.left->frames / heard.left->rate;
    g_autofree char *name = g_strdup_printf("%s-%s.wav", scenario, song);
    g_autofree char *path = test_output_path(name);
    g_assert_true(run_write_sound(heard.run, path, NULL));
    return heard;
}

static double length_between(const Recording *sound, double from, double to)
{
    return last_sound(sound, from, to, FLOOR) - first_sound(sound, from, to, FLOOR);
}

static void check_plain_sounds(const Heard *heard)
{
    const Recording *left = heard->left;
    assert_near(tone_pitch(left, 0.56, 0.74), 1000, 0.002);
    assert_near(length_between(left, 0.4, 0.9), BEEP, 0.01);
    assert_near(level_between(left, 0.56, 0.74), FULL_LEVEL, 0.08);
    assert_near(level_between(heard->right, 0.56, 0.74), FULL_LEVEL, 0.08);

    assert_near(tone_pitch(left, 1.06, 1.14), 1500, 0.002);
    assert_near(length_between(left, 0.9, 1.4), BEEP / 1.5, 0.01);
    assert_near(level_between(left, 1.06, 1.14), FULL_LEVEL * G_SQRT2 / 2, 0.08);
    g_assert_cmpfloat(level_between(heard->right, 0.9, 1.4), <, FLOOR / 10);
}

static void check_loop(const Recording *left)
{
    assert_near(tone_pitch(left, 1.6, 2.3), 300, 0.002);
    g_assert_cmpfloat(worst_click(left, 1.56, 1.94, 300), <, SMOOTH);
    /* A jump in volume would step by nine tenths of the amplitude. */
    g_assert_cmpfloat(worst_click(left, 1.94, 2.44, 300), <, 0.25 / 8);
    assert_near(level_between(left, 2.2, 2.34), FULL_LEVEL / 10, 0.08);
}

static void check_long_sounds(const Recording *left)
{
    assert_near(tone_pitch(left, 2.6, 4), 3000, 0.002);
    assert_near(length_between(left, 2.46, 4.4), LONG, 0.005);
    g_assert_cmpfloat(worst_click(left, 2.56, 4.04, 3000), <, SMOOTH);
    assert_near(tone_pitch(left, 4.6, 6.9), 6000, 0.002);
    g_assert_cmpfloat(worst_click(left, 4.56, 6.94, 6000), <, SMOOTH);
    g_assert_cmpfloat(level_between(left, 7.1, 7.4), <, FLOOR / 10);
}

static void check_restarts_and_stealing(const Heard *heard)
{
    const Recording *left = heard->left;
    /* A sine that sets in at once bends by a seventh of its amplitude; cutting one can take all. */
    g_assert_cmpfloat(longest_gap(left, 7.56, 8.2, FLOOR), <, 0.001);
    g_assert_cmpfloat(worst_click(left, 7.4, 8.45, 1000), <, 0.25 / 5);
    g_assert_cmpfloat_with_epsilon(length_between(left, 7.4, 8.45), 29 / 59.8 + BEEP, 0.01);
    g_assert_cmpfloat(level_between(left, 8.55, 8.9), >, FLOOR);
    g_assert_cmpfloat(level_between(left, 9.1, 9.3), <, FLOOR / 10);

    /* The scene's loop plays, and ends with its scene. */
    g_assert_cmpfloat(length_between(left, 9.3, heard->length), >, 0.25);
    g_assert_cmpfloat(level_between(left, heard->length - 0.2, heard->length), <, FLOOR / 10);
}

static void test_effects(void)
{
    g_auto(Heard) heard = hear("effects", "STREAM", FALSE);
    check_plain_sounds(&heard);
    check_loop(heard.left);
    check_long_sounds(heard.left);
    check_restarts_and_stealing(&heard);
}

static void test_stream_through_load(void)
{
    g_auto(Heard) heard = hear("music_under_strain", "STREAM", FALSE);
    double from = START + 0.05, to = heard.length - 0.05;
    /* A megabyte takes 3.4 s at best, and so the loop point is passed too. */
    g_assert_cmpint(logged_number(heard.run, "loaded at "), >, 4600);
    assert_near(tone_pitch(heard.left, from, to), 300, 0.002);
    assert_near(tone_pitch(heard.right, from, to), 450, 0.002);
    assert_near(level_between(heard.left, from, to), FULL_LEVEL, 0.08);
    g_assert_cmpfloat(worst_click(heard.left, from, to, 300), <, SMOOTH);
    g_assert_cmpfloat(worst_click(heard.right, from, to, 450), <, SMOOTH);
}

static void test_sequence_through_load(const void *pal)
{
    g_auto(Heard) heard = hear("music_under_strain", "SEQUENCE", pal != NULL);
    g_assert_cmpint(logged_number(heard.run, "loaded at "), >, pal ? 1200 : 4600);
    double floor = 2 * level_between(heard.left, START, START + 0.1) / 3;
    double first = first_sound(heard.left, 0, heard.length, floor);
    for (int note = 0; first + (note + 1) * NOTE_PULSES / 1000.0 < heard.length; note++) {
        double due = first + note * NOTE_PULSES / 1000.0;
        g_assert_cmpfloat_with_epsilon(first_sound(heard.left, due - 0.05, due + 0.05, floor), due,
                                       0.012);
        double bend = note % NOTES == NOTES - 1 ? exp2(2 / 12.0) : 1;
        assert_near(tone_pitch(heard.left, due + 0.02, due + 0.09), 440 * bend, 0.01);
    }
}

/* Plays once, with a pause at 1 s and a fade to a quarter from 1.6 s to 2.2 s. */
static void test_controls(const void *song)
{
    g_auto(Heard) heard = hear("music_controls", song, FALSE);
    const Recording *left = heard.left;
    double end = last_sound(left, 0, heard.length, FLOOR);
    double pause = longest_gap(left, START, end, FLOOR);
    g_assert_cmpfloat(pause, >, 0.3);
    g_assert_cmpfloat_with_epsilon(end - START - pause, SONG, 0.1);
    assert_near(tone_pitch(left, START, START + 0.8), 300, 0.002);
    assert_near(tone_pitch(heard.right, START, START + 0.8), 450, 0.002);
    assert_near(level_between(left, START, START + 0.8), FULL_LEVEL, 0.08);
    assert_near(level_between(left, end - 1.15, end - 1.05), FULL_LEVEL * 0.625, 0.25);
    assert_near(level_between(left, end - 0.6, end - 0.1), FULL_LEVEL / 4, 0.08);
    g_assert_cmpfloat(worst_click(left, end - 1.5, end - 0.05, 300), <, 0.25 / 16);
}

static void test_cd_resumes_after_load(void)
{
    g_auto(Heard) heard = hear("music_under_strain", "TRACK", FALSE);
    g_assert_cmpfloat(longest_gap(heard.left, START, heard.length - 0.05, FLOOR), >, 3);
    assert_near(tone_pitch(heard.left, heard.length - 0.6, heard.length - 0.1), 300, 0.002);
}

static void test_changing_songs(void)
{
    g_auto(Heard) heard = hear("music_changes", "STREAM", FALSE);
    g_assert_cmpfloat(worst_click(heard.left, START, heard.length - 0.01, 300), <, 0.25 / 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    make_project();
    g_test_add_func("/audio/effects", test_effects);
    g_test_add_func("/audio/stream/through-load", test_stream_through_load);
    g_test_add_data_func("/audio/stream/controls", "STREAM", test_controls);
    g_test_add_data_func("/audio/sequence/through-load", NULL, test_sequence_through_load);
    g_test_add_data_func("/audio/sequence/on-pal", "pal", test_sequence_through_load);
    g_test_add_data_func("/audio/cd/controls", "TRACK", test_controls);
    g_test_add_func("/audio/cd/resumes-after-load", test_cd_resumes_after_load);
    g_test_add_func("/audio/changing-songs", test_changing_songs);
    return g_test_run();
}
