#include "support/watching.h"

#include <signal.h>

#include "import/image.h"
#include "support/console.h"
#include "support/display.h"
#include "support/scratch.h"

#define FRAMES "present.c:frames_shown"

enum { SETTLING_FRAMES = 10, SQUARE = 4 };

static Live start(const Watching *watching, const char *shot, const char *option)
{
    g_autofree char *built = g_test_build_filename(G_TEST_BUILT, "dione", NULL);
    g_autofree char *dione = g_canonicalize_filename(built, NULL);
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
    g_subprocess_launcher_set_cwd(launcher, scratch_path(watching->folder, "out"));
    g_subprocess_launcher_setenv(launcher, "XDG_CACHE_HOME", scratch_path(watching->folder, "out"),
                                 TRUE);
    return live_start(launcher,
                      ARGUMENTS(dione, "run", watching->source, "-o", "disc", "--headless",
                                "--input", "script", "--shot", shot, option));
}

Watching watching_start(const char *folder, const char *source, const char *script)
{
    g_autofree char *text = g_strconcat(script, "\n40 shot first.png\n41 watch " FRAMES "\n", NULL);
    scratch_text(folder, "out/script", text);
    Watching watching = { folder, scratch_path(folder, source), .live = { NULL } };
    watching.live = start(&watching, "reloaded.png", "--watch");
    watching_wait(&watching, 1);
    return watching;
}

void watching_wait(const Watching *watching, int frames)
{
    for (int i = 0; i < frames; i++)
        live_await(&watching->live, FRAMES);
}

static GdkPixbuf *load_shot(const Watching *watching, const char *name)
{
    GdkPixbuf *shot = gdk_pixbuf_new_from_file(scratch_path(watching->folder, name), NULL);
    g_assert_nonnull(shot);
    return shot;
}

void watching_check_reload(const Watching *watching, const char *name)
{
    g_autofree char *line = g_strconcat("Reloaded: ", name, NULL);
    live_await(&watching->live, line);
    watching_wait(watching, SETTLING_FRAMES);
    g_subprocess_send_signal(watching->live.process, SIGINT);
    g_assert_cmpint(live_finish(&watching->live), ==, 128 + SIGINT);
    g_autoptr(GdkPixbuf) first = load_shot(watching, "out/first.png");
    g_autoptr(GdkPixbuf) reloaded = load_shot(watching, "out/reloaded.png");

    Live anew = start(watching, "anew.png", "--fields=42");
    g_assert_cmpint(live_finish(&anew), ==, 0);
    g_autoptr(GdkPixbuf) expected = load_shot(watching, "out/anew.png");
    g_assert_cmpuint(count_differences(first, expected, 0), >, 100);
    g_assert_cmpuint(count_differences(reloaded, expected, 0), ==, 0);
}

void save_squares(const char *folder, const char *name, int width, int height, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Rgba colours[3];
    for (int i = 0; i < 3; i++) {
        guint32 bits = g_rand_int(random);
        colours[i] = (Rgba){ bits & 0xF8, bits >> 8 & 0xF8, bits >> 16 & 0xF8, 255 };
    }
    g_autoptr(Image) image = image_new(width, height);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = colours[(i % width / SQUARE + i / width / SQUARE) % 3];
    g_assert_true(image_save_png(image, scratch_path(folder, name), NULL));
}
