#include "support/display.h"

#include <signal.h>
#include <sys/prctl.h>

#define BOTH_STREAMS (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE)

static void end_with_parent(G_GNUC_UNUSED gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

GSubprocessLauncher *tied_launcher_new(GSubprocessFlags flags)
{
    GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);
    g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
    return launcher;
}

int run_program(GSubprocessLauncher *launcher, const char *const *arguments, char **output)
{
    g_autoptr(GSubprocessLauncher) own = launcher ? g_object_ref(launcher) : tied_launcher_new(0);
    g_autoptr(GError) error = NULL;
    g_subprocess_launcher_set_flags(own, BOTH_STREAMS);
    g_autoptr(GSubprocess) program = g_subprocess_launcher_spawnv(own, arguments, &error);
    g_assert_no_error(error);
    g_autofree char *text = NULL;
    g_subprocess_communicate_utf8(program, NULL, NULL, &text, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_get_if_exited(program));
    if (output)
        *output = g_steal_pointer(&text);
    return g_subprocess_get_exit_status(program);
}

Display *display_open(void)
{
    Display *display = g_new(Display, 1);
    g_autoptr(GError) error = NULL;
    display->launcher =
        tied_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    display->server =
        g_subprocess_launcher_spawn(display->launcher, &error, "Xvfb", "-displayfd", "1", "-screen",
                                    "0", "1024x768x24", "-nolisten", "tcp", "-noreset", NULL);
    g_assert_no_error(error);
    g_autoptr(GDataInputStream) lines =
        g_data_input_stream_new(g_subprocess_get_stdout_pipe(display->server));
    g_autofree char *number = g_data_input_stream_read_line(lines, NULL, NULL, &error);
    g_assert_nonnull(number);
    g_autofree char *name = g_strconcat(":", number, NULL);
    g_subprocess_launcher_setenv(display->launcher, "DISPLAY", name, TRUE);
    g_subprocess_launcher_unsetenv(display->launcher, "WAYLAND_DISPLAY");
    g_subprocess_launcher_setenv(display->launcher, "SDL_AUDIODRIVER", "dummy", TRUE);
    return display;
}

void display_close(Display *display)
{
    g_subprocess_send_signal(display->server, SIGTERM);
    g_subprocess_wait(display->server, NULL, NULL);
    g_object_unref(display->server);
    g_object_unref(display->launcher);
    g_free(display);
}

GdkPixbuf *display_capture(Display *display)
{
    g_autoptr(GError) error = NULL;
    g_subprocess_launcher_set_flags(display->launcher, G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    g_autoptr(GSubprocess) camera = g_subprocess_launcher_spawn(
        display->launcher, &error, "import", "-silent", "-window", "root", "BMP3:-", NULL);
    g_assert_no_error(error);
    GdkPixbuf *picture =
        gdk_pixbuf_new_from_stream(g_subprocess_get_stdout_pipe(camera), NULL, &error);
    g_assert_no_error(error);
    return picture;
}

void display_run_xdotool(Display *display, const char *commands)
{
    g_autofree char *line =
        g_strdup_printf("timeout %d xdotool %s", DISPLAY_PATIENCE_SECONDS, commands);
    g_auto(GStrv) arguments = g_strsplit(line, " ", -1);
    g_assert_cmpint(run_program(display->launcher, (const char *const *)arguments, NULL), ==, 0);
}

void display_type(Display *display, const char *title, const char *commands)
{
    /* Apart, as xdotool fails if a key closes the window that it found. */
    g_autofree char *focus =
        g_strdup_printf("search --sync --onlyvisible --limit 1 %s windowfocus --sync", title);
    display_run_xdotool(display, focus);
    display_run_xdotool(display, commands);
}
