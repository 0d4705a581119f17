/* Paths from a Tiled map, their road, and the 2D template. */
#include "support/console.h"

typedef enum Picture { NOTHING, FILL, TOP, EDGE = 4 } Picture;

/* Each picture is one primary colour, which shading only darkens. */
static Picture picture_at(GdkPixbuf *shot, int x, int y)
{
    guint32 pixel = pixel_at(shot, x, y);
    return ((pixel & 0xFF) > 8) * FILL + ((pixel >> 8 & 0xFF) > 8) * TOP +
           ((pixel >> 16) > 8) * EDGE;
}

#define assert_shows(shot, x, y, picture) g_assert_cmpint(picture_at(shot, x, y), ==, picture)

/* The eye is at 160, 64, and the floor 100 below it, with edges at scales of 3/4 and 5/4. */
static void test_road(void)
{
    g_autoptr(Run) run = play(
        &(Play){ "road", .debug = TRUE, .script = "2 shot\n7 shot\n12 shot", .run.fields = 14 });
    assert_logged(run, "ground: 6 points from -60, uses 1, surface 0\n"
                       "ground: 5 points from 60, uses 1, surface 0\n"
                       "ledge: 2 points from 280, uses 6, surface 7\n"
                       "none: 4 points from 420, uses 1, surface 0\n"
                       "bell at 120 164\ncrate on 325 164\nno picture: DN_ERR_ARGUMENT\n");
    GdkPixbuf *still = shot_picture(run, 0), *scrolled = shot_picture(run, 1);
    for (int x = 0; x < 188; x++) {
        assert_shows(still, x, 138, NOTHING);
        for (int y = 139; y < 224; y++)
            if (y != 199)
                assert_shows(still, x, y, y < 189 ? TOP : y < 199 ? EDGE : FILL);
    }
    /* The pit, from 200 to 260, shows the wall that faces the eye. */
    assert_shows(still, 215, 170, NOTHING);
    assert_shows(still, 245, 170, FILL);
    assert_shows(still, 280, 170, TOP);
    assert_shows(scrolled, 50, 170, FILL);
    assert_shows(scrolled, 100, 150, NOTHING);
    assert_shows(scrolled, 115, 150, TOP);
    /* The block overhead has a face that stops at its underside, and that underside. */
    assert_shows(still, 60, 10, FILL);
    assert_shows(still, 100, 30, FILL);
    assert_shows(still, 40, 20, NOTHING);
    assert_shows(scrolled, 270, 125, NOTHING);
    /* An open path's face has no bottom. */
    assert_shows(shot_picture(run, 2), 160, 112, FILL);
}

static void test_template(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "templates/2d", .script = "0 hold right", .run.fields = 70 });
    assert_logged(run, "gems: 1");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/road/drawn", test_road);
    g_test_add_func("/road/template", test_template);
    return g_test_run();
}
