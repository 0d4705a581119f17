/* The real editor, worked with the pointer and keys on a private display. */
#include "base/file.h"
#include "support/console.h"
#include "support/display.h"
#include "support/scratch.h"

#include <stdbool.h>

#define WINDOW "--name Studio"

/* Its size makes it show at full size, in the middle of the canvas. */
static const char first_text[] =
    "# Kept as it is.\r\ndione terrain 1\r\nprofile hills\r\nsize 640 512\r\n"
    "\r\nshape\r\n  0 400\r\n  640 400\r\n  640 512\r\n  0 512\r\n";

#define SKY 0x62A4EE

typedef struct Studio {
    Display *display;
    const char *folder, *path;
    GSubprocess *program;
    int left, top; /* Of the level, on the display. */
} Studio;

static gint64 deadline(void)
{
    return g_get_monotonic_time() + DISPLAY_PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
}

static void pause_before(gint64 end)
{
    g_assert_cmpint(g_get_monotonic_time(), <, end);
    g_usleep(G_USEC_PER_SEC / 4);
}

static guint32 colour_at(GdkPixbuf *picture, int x, int y)
{
    const guint8 *pixel = gdk_pixbuf_read_pixels(picture) + y * gdk_pixbuf_get_rowstride(picture) +
                          x * gdk_pixbuf_get_n_channels(picture);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static bool find_sky(Studio *studio, GdkPixbuf *picture)
{
    for (studio->top = 0; studio->top < gdk_pixbuf_get_height(picture); studio->top++)
        for (studio->left = 0; studio->left < gdk_pixbuf_get_width(picture); studio->left++)
            if (colour_at(picture, studio->left, studio->top) == SKY)
                return true;
    return false;
}

static void start(Studio *studio)
{
    GSubprocessLauncher *launcher = studio->display->launcher;
    g_subprocess_launcher_set_flags(launcher, G_SUBPROCESS_FLAGS_NONE);
    studio->program = g_subprocess_launcher_spawn(launcher, NULL,
                                                  g_test_get_filename(G_TEST_BUILT, "dione", NULL),
                                                  "studio", studio->path, NULL);
    for (gint64 end = deadline();; pause_before(end)) {
        g_autoptr(GdkPixbuf) picture = display_capture(studio->display);
        if (find_sky(studio, picture))
            break;
    }
}

static void open_studio(Studio *studio, const void *unused G_GNUC_UNUSED)
{
    studio->display = display_open();
    studio->folder = scratch_folder();
    studio->path = scratch_text(studio->folder, "Zoë's $level.terrain", first_text);
    const char *const settings[][2] = {
        { "XDG_STATE_HOME", studio->folder },
        { "XDG_DATA_HOME", studio->folder },
        { "XDG_CONFIG_HOME", studio->folder },
        { "GSK_RENDERER", "cairo" },
        { "GTK_A11Y", "none" },
        { "GSETTINGS_BACKEND", "memory" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        g_subprocess_launcher_setenv(studio->display->launcher, settings[i][0], settings[i][1],
                                     TRUE);
    start(studio);
}

static void end_abruptly(Studio *studio)
{
    if (!studio->program)
        return;
    g_subprocess_force_exit(studio->program);
    g_subprocess_wait(studio->program, NULL, NULL);
    g_clear_object(&studio->program);
}

static void close_studio(Studio *studio, const void *unused G_GNUC_UNUSED)
{
    end_abruptly(studio);
    display_close(studio->display);
}

/* Runs xdotool's commands, in which "@X,Y" moves the pointer to that place in the level. */
static void work(const Studio *studio, const char *commands)
{
    g_auto(GStrv) words = g_strsplit(commands, " ", -1);
    for (char **word = words; *word; word++) {
        if (**word != '@')
            continue;
        char *comma;
        long x = strtol(*word + 1, &comma, 10), y = strtol(comma + 1, NULL, 10);
        g_free(*word);
        *word = g_strdup_printf("mousemove %ld %ld", studio->left + x, studio->top + y);
    }
    g_autofree char *line = g_strjoinv(" ", words);
    display_type(studio->display, WINDOW, line);
}

static void await_file(const char *path, const char *added)
{
    g_autofree char *expected = g_strconcat(first_text, added, NULL);
    for (gint64 end = deadline();; g_usleep(G_USEC_PER_SEC / 10)) {
        g_autofree char *text = NULL;
        g_file_get_contents(path, &text, NULL, NULL);
        if (g_strcmp0(text, expected) == 0)
            return;
        if (g_get_monotonic_time() > end)
            g_assert_cmpstr(text, ==, expected);
    }
}

/* Waits for a place in the level to be sky, or not, and keeps the picture for a look. */
static void await_sky(const Studio *studio, int x, int y, bool is_sky, const char *name)
{
    for (gint64 end = deadline();; pause_before(end)) {
        g_autoptr(GdkPixbuf) picture = display_capture(studio->display);
        if ((colour_at(picture, studio->left + x, studio->top + y) == SKY) != is_sky)
            continue;
        g_autofree char *path = test_output_path(name);
        g_assert_true(gdk_pixbuf_save(picture, path, "png", NULL, NULL));
        return;
    }
}

static void await_exit(Studio *studio)
{
    for (gint64 end = deadline(); g_subprocess_get_identifier(studio->program);)
        pause_before(end);
    g_assert_true(g_subprocess_wait_check(studio->program, NULL, NULL));
    g_clear_object(&studio->program);
}

#define DRAW_TRIANGLE "key p @96,304 click 1 @200,96 click 1 @304,304 click 1 key Return key v"
#define TRIANGLE(top) "\r\nshape\r\n    96 304\r\n    " top "\r\n    304 304\r\n"

static void draw_edit_undo_save_and_reopen(Studio *studio, const void *unused G_GNUC_UNUSED)
{
    work(studio, DRAW_TRIANGLE " key ctrl+s");
    await_file(studio->path, TRIANGLE("200 96"));
    await_sky(studio, 203, 203, false, "studio-drawn.png");
    work(studio, "key Escape @200,96 mousedown 1 @300,100 @481,63 mouseup 1 key ctrl+s");
    await_file(studio->path, TRIANGLE("480 64"));
    await_sky(studio, 203, 203, true, "studio-edited.png");
    work(studio, "key ctrl+z key ctrl+z key ctrl+s");
    await_file(studio->path, "");
    work(studio, "key ctrl+y key ctrl+s key ctrl+q");
    await_exit(studio);
    await_file(studio->path, TRIANGLE("200 96"));

    start(studio);
    await_sky(studio, 203, 203, false, "studio-reopened.png");
    work(studio, "@203,203 click 1 key ctrl+x key ctrl+s");
    await_file(studio->path, "");
    work(studio, "@400,200 key ctrl+v");
    await_sky(studio, 403, 203, false, "studio-pasted.png");
}

static bool has_kept_work(const Studio *studio)
{
    g_auto(GStrv) names = folder_list(scratch_path(studio->folder, "dione/recovery"));
    for (char **name = names; *name; name++)
        if (g_str_has_suffix(*name, ".terrain"))
            return true;
    return false;
}

static void work_outlives_a_crash_and_closing_asks(Studio *studio, const void *unused G_GNUC_UNUSED)
{
    work(studio, DRAW_TRIANGLE);
    for (gint64 end = deadline(); !has_kept_work(studio);)
        pause_before(end);
    end_abruptly(studio);
    await_file(studio->path, "");

    start(studio);
    await_sky(studio, 203, 203, false, "studio-recovered.png");
    work(studio, "key ctrl+q");
    display_type(studio->display, "--name Unsaved", "key Return");
    await_exit(studio);
    await_file(studio->path, TRIANGLE("200 96"));
    g_assert_false(has_kept_work(studio));
}

static void it_plays_and_runs_in_mednafen(Studio *studio, const void *unused G_GNUC_UNUSED)
{
    work(studio, "key F5");
    await_sky(studio, 3, 3, false, "studio-playing.png");
    work(studio, "key Escape key F6");
    display_type(studio->display, "mednafen", "key z"); /* Fails unless its window comes. */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/studio/edit", Studio, NULL, open_studio, draw_edit_undo_save_and_reopen,
               close_studio);
    g_test_add("/studio/recover", Studio, NULL, open_studio, work_outlives_a_crash_and_closing_asks,
               close_studio);
    g_test_add("/studio/play", Studio, NULL, open_studio, it_plays_and_runs_in_mednafen,
               close_studio);
    return g_test_run();
}
