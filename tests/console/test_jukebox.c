/* examples/jukebox, played as a player would. */
#include "support/console.h"
#include "support/listening.h"

#include <glib/gstdio.h>

#define JUKEBOX "examples/jukebox"

enum { SKY_X = 170, SKY_Y = 20 };

static gboolean is_night(GdkPixbuf *picture)
{
    return (pixel_at(picture, SKY_X, SKY_Y) & 0xFF) < 14;
}

/* Goes to the other place while the sequence plays, saves, and finds itself there next time. */
static void test_travel_and_save(void)
{
    g_autofree char *saves = test_output_path("backup");
    g_remove(saves);
    g_autoptr(Run) run = play(&(Play){
        JUKEBOX,
        .script = "10 press start\n40 shot\n45 press r\n55 press r\n65 press a\n"
                  "140 press down\n150 press a\n",
        .run = { .fields = 180, .shot = TRUE, .sound = TRUE, .saves = saves },
    });
    g_assert_true(is_night(shot_picture(run, 0)));
    g_assert_false(is_night(shot_picture(run, 1)));
    g_autoptr(Recording) sound = listen_to(run, EAR_BOTH);
    g_assert_cmpfloat(longest_gap(sound, 0.1, 2.9, 0.001), <, 0.01);

    g_autoptr(Run) again = play(&(Play){ JUKEBOX, .script = "5 press start",
                                         .run = { .fields = 40, .shot = TRUE, .saves = saves } });
    g_assert_false(is_night(shot_picture(again, 0)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jukebox/travel-and-save", test_travel_and_save);
    return g_test_run();
}
