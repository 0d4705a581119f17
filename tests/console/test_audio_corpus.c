/*
 * Other people's sounds and songs in the stock viewer, against the files themselves; MIDI against
 * FluidSynth. A few run by default, and all of them, for longer, with -m thorough.
 */
#include "base/file.h"
#include "base/path.h"
#include "compile/audio/pcm.h"
#include "support/console.h"
#include "support/listening.h"

#include <math.h>

#define LONGEST_SOUND 6  /* Seconds. */
#define LATEST_START 1.0 /* The drive has to seek. */
#define PAST_INTRODUCTION 7.0
#define SPAN 3.0 /* Of a song, that is compared at once. */

static const char *const quick_files[] = { "explosion1.wav", "pingus-1.it", "busy_schedule.mid",
                                           NULL };

static Recording *read_reference(const char *path)
{
    g_autoptr(Recording) file = recording_import(path, NULL, INFINITY, NULL);
    g_autoptr(Recording) mono = pcm_mono(file);
    return pcm_resample(mono, RECORDING_RATE, 0);
}

static Recording *hear(const char *path, double seconds, const char *option)
{
    g_autoptr(Run) run = play(&(Play){ path, .options = (const char *[]){ option, NULL },
                                       .run = { .fields = (guint)(60 * seconds), .sound = TRUE } });
    return listen_to(run, EAR_BOTH);
}

static void report(const Match *match, double at)
{
    g_test_message("at %5.1f s: delay %.3f s, rhythm %.2f, pitch %.4f, spectrum %.2f, gain %.2f",
                   at, match->delay, match->rhythm, match->pitch, match->spectrum, match->gain);
}

/* The viewer starts a sound before its first frame, so this takes the second playing. */
static void check_sound(const char *path, const Recording *reference, double seconds)
{
    g_autoptr(Recording) heard = hear(path, 2 * seconds + 0.8, NULL);
    Match match = match_span(heard, reference, 0, seconds, seconds + 0.2, seconds + 0.7);
    report(&match, 0);
    g_assert_cmpfloat(match.rhythm, >, 0.9);
    g_assert_cmpfloat(match.spectrum, >, 0.9);
    g_assert_cmpfloat_with_epsilon(match.pitch, 1, 0.01);
    g_assert_cmpfloat_with_epsilon(match.gain, 0.5, 0.07);
    double floor = 0.02 * recording_peak(reference);
    double end = last_sound(heard, match.delay, match.delay + seconds + 0.1, floor * match.gain);
    g_assert_cmpfloat_with_epsilon(end - match.delay, last_sound(reference, 0, seconds, floor),
                                   0.01 * seconds + 0.015);
}

static void check_song(const char *path, const Recording *reference, const char *option)
{
    gboolean sequenced = path_has_extension(path, "mid") && !option;
    /* A sequence is timed by its attacks, and an introduction of held chords has none. */
    double from = sequenced && g_test_thorough() ? PAST_INTRODUCTION : 0.2;
    int spans = g_test_thorough() ? 2 : 1;
    double to = from + spans * SPAN;
    g_autoptr(Recording) heard = hear(path, to + LATEST_START, option);
    double delay = match_span(heard, reference, from, to, -0.1, LATEST_START).delay;
    /* A sequence starts at once, just before the first frame. */
    if (sequenced)
        g_assert_cmpfloat_with_epsilon(delay, -0.02, 0.02);
    for (int span = 0; span < spans; span++) {
        double at = from + span * SPAN;
        Match match = match_span(heard, reference, at, at + SPAN, delay - 0.05, delay + 0.05);
        report(&match, at);
        g_assert_cmpfloat(match.rhythm, >, sequenced ? 0.2 : 0.85);
        g_assert_cmpfloat(match.spectrum, >, sequenced ? 0.75 : 0.9);
        g_assert_cmpfloat_with_epsilon(match.pitch, 1, 0.01);
        /* A stream's pitch is rounded to the chip's steps. */
        g_assert_cmpfloat_with_epsilon(match.delay, delay, 0.008 + (sequenced ? 0 : 0.001 * at));
    }
}

static void test_file(const void *path)
{
    g_autoptr(Recording) reference = read_reference(path);
    double seconds = (double)reference->frames / reference->rate;
    if (seconds <= LONGEST_SOUND) {
        check_sound(path, reference, seconds);
        return;
    }
    check_song(path, reference, NULL);
    if (g_test_thorough())
        check_song(path, reference, "as=stream");
}

static void test_absent(void)
{
    g_test_skip("DIONE_CORPUS names no folder of test files");
}

static int add_files(const char *folder)
{
    int count = 0;
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
            count += add_files(path);
        } else if (path_has_extension(path, "wav ogg flac mid mod s3m xm it") &&
                   (g_test_thorough() || g_strv_contains(quick_files, *name))) {
            g_autofree char *test = g_strconcat("/audio/corpus/", *name, NULL);
            g_test_add_data_func_full(g_strdelimit(test, " ", '-'), g_steal_pointer(&path),
                                      test_file, g_free);
            count++;
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    const char *corpus = g_getenv("DIONE_CORPUS");
    g_autofree char *folder = corpus ? g_build_filename(corpus, "audio", NULL) : NULL;
    if (!folder || !add_files(folder))
        g_test_add_func("/audio/corpus", test_absent);
    return g_test_run();
}
