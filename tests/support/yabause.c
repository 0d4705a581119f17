#include "support/yabause.h"

#include <string.h>

#include "base/file.h"
#include "support/console.h"
#include "support/display.h"

enum { CARTRIDGE_4_MBIT = 2 };
enum { WIDTH = 320, HEIGHT = 224, PICTURE_TOP = 17, LOOK_INTERVAL_MS = 400 };

/* The software renderer, at exactly twice the size, with no bars around it. */
static void write_settings(const char *home, const YabauseDesc *desc)
{
    g_autofree char *path = g_build_filename(home, ".config/yabause/qt/yabause.ini", NULL);
    g_autofree char *memory = desc->saves ? g_canonicalize_filename(desc->saves, NULL)
                                          : g_build_filename(home, "saves.bin", NULL);
    g_autofree char *cartridge = g_canonicalize_filename(desc->cartridge ?: "", NULL);
    g_autofree char *text =
        g_strdup_printf("[0.9.11]\n"
                        "Video\\VideoCore=2\n"
                        "Video\\WinWidth=640\n"
                        "Video\\WinHeight=480\n"
                        "View\\Menubar=2\n"
                        "View\\Toolbar=2\n"
                        "Sound\\SoundCore=0\n"
                        "Advanced\\SH2Interpreter=0\n"
                        "Memory\\Path=\"%s\"\n"
                        "Cartridge\\Type=%d\n"
                        "Cartridge\\Path=\"%s\"\n",
                        memory, desc->cartridge ? CARTRIDGE_4_MBIT : 0, cartridge);
    g_assert_true(file_write(path, text, strlen(text), NULL));
}

static GdkPixbuf *look(Display *display)
{
    g_autoptr(GdkPixbuf) screen = display_capture(display);
    g_autoptr(GdkPixbuf) doubled =
        gdk_pixbuf_new_subpixbuf(screen, 0, PICTURE_TOP, 2 * WIDTH, 2 * HEIGHT);
    return gdk_pixbuf_scale_simple(doubled, WIDTH, HEIGHT, GDK_INTERP_NEAREST);
}

GdkPixbuf *yabause_run(const YabauseDesc *desc)
{
    g_autofree char *home = test_output_path("yabause-home");
    g_autoptr(Display) display = display_open();
    g_autoptr(GError) error = NULL;
    write_settings(home, desc);
    g_subprocess_launcher_setenv(display->launcher, "HOME", home, TRUE);
    g_subprocess_launcher_unsetenv(display->launcher, "XDG_CONFIG_HOME");
    g_subprocess_launcher_set_flags(display->launcher, G_SUBPROCESS_FLAGS_STDOUT_SILENCE |
                                                           G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    g_autoptr(GSubprocess) yabause =
        g_subprocess_launcher_spawn(display->launcher, &error, "yabause", "-a", "-ns", "-i",
                                    desc->cue, desc->bios ? "-b" : "-nb", desc->bios, NULL);
    g_assert_no_error(error);

    gint64 deadline = g_get_monotonic_time() + DISPLAY_PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    GdkPixbuf *picture = NULL;
    do {
        g_usleep(LOOK_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
        g_clear_object(&picture);
        picture = look(display);
    } while (!desc->is_ready(picture, desc->data) && g_get_monotonic_time() < deadline);

    /* It writes its saves only when it quits by its menu, and then its process loses its id. */
    gboolean has_saves = desc->saves || desc->cartridge;
    if (has_saves)
        display_type(display, "Yabause", "key ctrl+q");
    deadline = g_get_monotonic_time() + DISPLAY_PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    while (has_saves && g_subprocess_get_identifier(yabause) && g_get_monotonic_time() < deadline)
        g_usleep(LOOK_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
    g_subprocess_force_exit(yabause);
    g_subprocess_wait(yabause, NULL, NULL);
    return picture;
}
