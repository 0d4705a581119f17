/* `dione run` and its neighbours, as a user calls them. */
#include <signal.h>

#include "base/file.h"
#include "support/console.h"
#include "support/display.h"
#include "support/live.h"

static char *dione, *game, *folder;

static GSubprocessLauncher *in_folder(GSubprocessLauncher *launcher)
{
    g_autofree char *temporary = g_build_filename(folder, "tmp", NULL);
    g_assert_true(folder_make(temporary, NULL));
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "TMPDIR", temporary, TRUE);
    g_subprocess_launcher_setenv(launcher, "XDG_DATA_HOME", folder, TRUE);
    return launcher;
}

static char *expect(int status, const char *const *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher = in_folder(tied_launcher_new(0));
    g_subprocess_launcher_unsetenv(launcher, "DISPLAY");
    g_subprocess_launcher_unsetenv(launcher, "WAYLAND_DISPLAY");
    char *output = NULL;
    if (run_program(launcher, arguments, &output) != status)
        g_error("expected status %d after:\n%s", status, output);
    return output;
}

#define RUN(...) ARGUMENTS(dione, "run", game, "-o", "disc", __VA_ARGS__)
#define HEADLESS(...) RUN("--headless", __VA_ARGS__)

static void assert_says(int status, const char *const *arguments, const char *part)
{
    g_autofree char *output = expect(status, arguments);
    assert_contains(output, part);
}

static void put(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_assert_true(file_write(path, text, strlen(text), NULL));
}

static GBytes *get(const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GBytes *bytes = file_read(path, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

static void assert_same_files(const char *a, const char *b)
{
    g_autoptr(GBytes) first = get(a);
    g_autoptr(GBytes) second = get(b);
    g_assert_true(g_bytes_equal(first, second));
}

static void repeats_to_the_bit(void)
{
    put("walk.txt", "2 hold right\n8 p2 plug 3d\n19 shot last.png");
    g_autofree char *first = expect(0, HEADLESS("--fields", "20", "--input", "walk.txt", "--shot",
                                                "1.png", "--record", "1.mov", "--stats", "1.csv"));
    for (int i = 0; i < 2; i++) /* It may replace itself. */
        g_free(expect(0, ARGUMENTS(dione, "bios", "free.rom")));
    g_autofree char *second =
        expect(0, HEADLESS("--fields", "20", "--input", "walk.txt", "--shot", "2.png", "--record",
                           "2.mov", "--stats", "2.csv", "--bios", "free.rom"));
    g_assert_cmpstr(strstr(first, "hello"), ==, strstr(second, "hello"));
    assert_same_files("1.png", "2.png");
    assert_same_files("1.mov", "2.mov");
    assert_same_files("1.csv", "2.csv");

    g_autoptr(GBytes) stats = get("1.csv");
    assert_contains((const char *)g_bytes_get_data(stats, NULL),
                    "frame,fields,quads,master_cycles,slave_cycles,vdp1_cycles,"
                    "vdp1_console_estimate,marker_x\n0,1,13,");
    assert_says(0,
                ARGUMENTS("ffprobe", "-v", "warning", "-count_frames", "-of", "csv",
                          "-show_entries", "stream=width,height,sample_rate,nb_read_frames",
                          "1.mov"),
                "stream,320,224,20\nstream,44100,");
    g_free(expect(0, ARGUMENTS("ffmpeg", "-i", "1.mov", "-update", "1", "decoded.png")));
    g_free(expect(0, ARGUMENTS("compare", "-metric", "AE", "decoded.png", "last.png", "null:")));
    g_free(expect(1, ARGUMENTS("compare", "-metric", "AE", "decoded.png", "1.png", "null:")));
    assert_says(0, ARGUMENTS(dione, "check", "disc/game.cue"), "obeys the Saturn's disc rules.");
}

static void passes_on_the_ending(void)
{
    put("exit.txt", "0 hold y");
    put("crash.txt", "0 hold x");
    assert_says(7, HEADLESS("--input", "exit.txt"), "hello, Dione");
    assert_says(70, HEADLESS("--input", "crash.txt"), "crash in obey");
    assert_says(0, RUN("--fields", "1"), "Screenshot: ");
    g_bytes_unref(get("disc/dev/screenshot.png"));
}

static void refuses_bad_input(void)
{
    put("typo.txt", "0 hold a\n5 print hero.nose");
    put("empty.cue", "");
    g_autofree char *other_bios = g_strnfill(512 << 10, 'x');
    put("other.rom", other_bios);
    assert_says(1, ARGUMENTS(dione, "bios", "other.rom"), "would be lost");
    assert_says(1, HEADLESS("--input", "typo.txt"), "typo.txt:2: hero.nose: error: 'hero' has no");
    assert_says(1, HEADLESS("--input", "gone.txt"), "gone.txt: error");
    assert_says(1, HEADLESS("--bios", "typo.txt"), "is not a Saturn BIOS");
    assert_says(1, HEADLESS("--saves", "typo.txt"), "is not a Saturn's backup memory");
    assert_says(1, HEADLESS("--fields", "0"), "at least 1");
    assert_says(1, HEADLESS("--record", "a.gif"), "a.gif: error");
    assert_says(1, ARGUMENTS(dione, "run", "empty.cue"), "empty.cue: error");
    assert_says(1, ARGUMENTS(dione, "check", "typo.txt"), "no Saturn disc");
    assert_says(1, ARGUMENTS(dione, "boot-code", "disc/game.cue"), "not Sega's boot code");
    assert_says(1, ARGUMENTS(dione, "bench", "nothing"), "there is no benchmark 'nothing'");
}

static void steps_in_the_debugger(void)
{
    static const char commands[] = "hold right\nstep 9\nprint nose\nprint marker_x\nstep\n"
                                   "print marker_x\nshot paused.png\nquit\n";
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
    Live live = live_start(in_folder(launcher), HEADLESS("--debugger"));
    g_output_stream_write_all(g_subprocess_get_stdin_pipe(live.process), commands, strlen(commands),
                              NULL, NULL, NULL);
    live_await(&live, "nose: error: the game has no global");
    live_await(&live, "[9] marker_x = 1");
    live_await(&live, "[10] marker_x = 1");
    g_assert_cmpint(live_finish(&live), ==, 0);
    g_bytes_unref(get("paused.png"));
}

static gboolean is_alive(const char *id)
{
    g_autofree char *path = g_strdup_printf("/proc/%s/stat", id);
    g_autofree char *status = NULL;
    return g_file_get_contents(path, &status, NULL, NULL) && !strstr(status, ") Z ");
}

static void leaves_nothing_behind(void)
{
    const int signals[] = { SIGINT, SIGKILL };
    for (gsize i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
        Live live = live_start(in_folder(launcher), RUN("--headless"));
        live_await(&live, "hello");
        const char *id = g_subprocess_get_identifier(live.process);
        g_autofree char *list = g_strdup_printf("/proc/%s/task/%s/children", id, id);
        g_autofree char *mednafen = NULL;
        g_assert_true(g_file_get_contents(list, &mednafen, NULL, NULL));
        g_assert_true(is_alive(g_strstrip(mednafen)));

        g_subprocess_send_signal(live.process, signals[i]);
        g_assert_cmpint(live_finish(&live), ==, 128 + signals[i]);
        for (int wait = 0; wait < 100 && is_alive(mednafen); wait++)
            g_usleep(G_USEC_PER_SEC / 20);
        g_assert_false(is_alive(mednafen));
        g_autofree char *temporary = g_build_filename(folder, "tmp", NULL);
        g_auto(GStrv) left = folder_list(temporary);
        g_assert_true(signals[i] == SIGKILL || !left[0]);
    }
}

static void press(Display *display, const Live *live, const char *key, const char *logged)
{
    g_autofree char *down = g_strconcat("keydown ", key, NULL);
    g_autofree char *up = g_strconcat("keyup ", key, NULL);
    display_type(display, "mednafen", down);
    live_await(live, logged);
    display_type(display, "mednafen", up);
}

static void plays_in_a_window(void)
{
    g_autoptr(Display) display = display_open();
    put("pads.txt", "0 p2 plug 3d");
    Live live = live_start(in_folder(display->launcher),
                           RUN("--record-input", "played.txt", "--input", "pads.txt"));
    live_await(&live, "port 1 kind 2");
    guint green = 0;
    for (int look = 0; look < DISPLAY_PATIENCE_SECONDS && green == 0; look++) {
        g_autoptr(GdkPixbuf) screen = display_capture(display);
        green = count_pixels(screen, RGB5(0, 31, 0));
    }
    g_assert_cmpuint(green, >, 4 * 40 * 20);

    press(display, &live, "Right", "port 0 kind 1 held 8000");
    press(display, &live, "j", "port 1 kind 2 held 4000 x -10");
    press(display, &live, "x", "visits 1");
    display_type(display, "mednafen", "keydown a");
    live_await(&live, "crash in obey");
    /* Mednafen spends the key on its own notice for the first few seconds. */
    for (int i = 0; g_subprocess_get_identifier(live.process); i++) {
        g_assert_cmpint(i, <, DISPLAY_PATIENCE_SECONDS);
        display_run_xdotool(display, "keydown Escape sleep 0.3 keyup Escape sleep 0.3");
    }
    g_assert_cmpint(live_finish(&live), ==, 70);

    g_autofree char *replay =
        expect(70, HEADLESS("--input", "played.txt", "--saves", "dione/saves/Runner_test.bkr"));
    assert_contains(replay, "port 1 kind 2 held 4000 x -10");
    assert_contains(replay, "visits 2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *built = g_test_build_filename(G_TEST_BUILT, "dione", NULL);
    g_autofree char *work = test_output_path("a földer");
    dione = g_canonicalize_filename(built, NULL);
    folder = g_canonicalize_filename(work, NULL);
    game = g_canonicalize_filename("tests/games/runner", NULL);
    g_test_add_func("/run-command/repeats-to-the-bit", repeats_to_the_bit);
    g_test_add_func("/run-command/passes-on-the-ending", passes_on_the_ending);
    g_test_add_func("/run-command/refuses-bad-input", refuses_bad_input);
    g_test_add_func("/run-command/steps-in-the-debugger", steps_in_the_debugger);
    g_test_add_func("/run-command/leaves-nothing-behind", leaves_nothing_behind);
    g_test_add_func("/run-command/plays-in-a-window", plays_in_a_window);
    return g_test_run();
}
