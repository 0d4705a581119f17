/* A private X display, for tests of programs that have a window. Everything started here ends with
 * the test program, even if that fails. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gio/gio.h>

typedef struct Display {
    GSubprocess *server;
    GSubprocessLauncher *launcher; /* Starts programs on the display. */
} Display;

enum { DISPLAY_PATIENCE_SECONDS = 90 };

Display *display_open(void);
void display_close(Display *display);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Display, display_close)

GdkPixbuf *display_capture(Display *display);

void display_run_xdotool(Display *display, const char *commands);

/* Gives the keyboard to the window whose title or class matches, and runs xdotool's `commands` on
 * it. */
void display_type(Display *display, const char *title, const char *commands);

/* A launcher whose programs are killed when the test program ends. */
GSubprocessLauncher *tied_launcher_new(GSubprocessFlags flags);

/* Runs a program, in the launcher's folder and environment if there is one, and returns its exit
 * status. `output` gets both of its streams, and may be NULL. */
int run_program(GSubprocessLauncher *launcher, const char *const *arguments, char **output);

#define ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })
