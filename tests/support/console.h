/* For console tests: builds a game, runs it with the runner of `dione run`, and looks at the
 * result.
 *
 *     g_autoptr(Run) run = play(&(Play){ "pad", DEFINES("PORT=2"), .script = "0 hold a\n10 shot",
 *                                        .run = { .fields = 20, .shot = TRUE } });
 *     assert_logged(run, "a is down");
 *     assert_pixel(shot_picture(run, 0), 160, 112, RGB5(31, 0, 0));
 *
 * emulator/run.h has the rest: statistics, sound (.run.sound) and memory (.run.state). */
#pragma once

#include "emulator/run.h"
#include "project/build.h"

#define DEFINES(...) .defines = ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct Play {
    const char *game; /* A folder in tests/games/; with a '/', any folder or asset file. */
    const char *const *defines;
    gboolean debug;
    const char *kind;           /* For an asset file, as in BuildRequest. */
    const char *const *options; /* Likewise. */

    const char *script; /* The text of an input script. */
    RunDesc run;        /* Without the disc. With no `fields`, the game must end within a minute. */
    gboolean may_fail;  /* Otherwise a crash, or an exit status other than 0, fails the test. */
} Play;

Run *play(const Play *play);

/* Only builds, into a folder under build/ that lasts, so that the next build is quick. */
BuildResult *play_build(const Play *play);

/* A new path, to nothing yet, in a folder under build/ that lasts, for a look after the test. */
char *test_output_path(const char *name);

/* The script's shots come first, then that of .run.shot. */
GdkPixbuf *shot_picture(const Run *run, guint index);

/* Colours are 0xRRGGBB with the console's five bits in each byte. */
#define RGB5(red, green, blue) ((guint32)((red) << 16 | (green) << 8 | (blue)))

guint32 pixel_at(GdkPixbuf *picture, int x, int y);
guint count_pixels(GdkPixbuf *picture, guint32 colour);

/* How many pixels differ by more than `tolerance` five-bit steps in some channel. */
guint count_differences(GdkPixbuf *a, GdkPixbuf *b, int tolerance);

#define assert_pixel(picture, x, y, colour) g_assert_cmphex(pixel_at(picture, x, y), ==, colour)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!(text) || !strstr(text, part))                                                        \
            g_assert_cmpstr(text, ==, part);                                                       \
    } while (0)

#define assert_logged(run, part) assert_contains((run)->log->str, part)

/* The number that follows `label` in the log, which must be there. */
gint64 logged_number(const Run *run, const char *label);

/* Needs .run.state. */
guint32 memory_u32(const Run *run, guint32 address);
