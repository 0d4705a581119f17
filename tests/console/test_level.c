/* The level renderer, on pixels. The game is a debug build, so VDP1's rules are checked too. */
#include "games/level/src/scenes.h"
#include "support/console.h"

#include <math.h>

#define FIELDS_PER_SCENE 21
#define FOCAL_LENGTH 160.0
#define BACKGROUND RGB5(31, 0, 31)
#define WALL RGB5(31, 0, 0)
#define CARD RGB5(0, 0, 31)

static Run *run;

static GdkPixbuf *scene(guint index)
{
    if (!run) {
        g_autoptr(GString) script = g_string_new(NULL);
        for (int i = 1; i <= SCENE_COUNT; i++)
            g_string_append_printf(script, "%d shot\n+0 press a\n", i * FIELDS_PER_SCENE);
        run = play(&(Play){ "level", .debug = TRUE, .script = script->str,
                            .run = { .fields = SCENE_COUNT * FIELDS_PER_SCENE + 1 } });
    }
    return shot_picture(run, index);
}

/* The floor's true colour at a point of the screen; false beyond 8 m. */
static bool floor_colour(const TestScene *view, double x, double y, guint32 *colour)
{
    double right = (x - 160) / FOCAL_LENGTH, up = (112 - y) / FOCAL_LENGTH;
    double pitch = view->pitch * G_PI / 180, yaw = view->yaw * G_PI / 180;
    double rise = up * cos(pitch) + sin(pitch), ahead = cos(pitch) - up * sin(pitch);
    double along = -view->eye[1] / 100.0 / rise;
    if (rise >= 0 || along > 8)
        return false;
    double u = view->eye[0] / 100.0 + along * (right * cos(yaw) - ahead * sin(yaw));
    double v = view->eye[2] / 100.0 - along * (right * sin(yaw) + ahead * cos(yaw));
    *colour = RGB5(u - floor(u) < 0.5 ? 0 : 16, 16, v - floor(v) < 0.5 ? 0 : 16);
    return true;
}

static bool is_near_colour(const TestScene *view, int x, int y, guint32 drawn)
{
    const int reach = 3;
    for (int dy = -reach; dy <= reach; dy++) {
        for (int dx = -reach; dx <= reach; dx++) {
            guint32 colour;
            if (floor_colour(view, x + dx + 0.5, y + dy + 0.5, &colour) && colour == drawn)
                return true;
        }
    }
    return false;
}

static void near_floor_is_in_perspective(const void *data)
{
    const TestScene *view = &test_scenes[GPOINTER_TO_UINT(data)];
    GdkPixbuf *picture = scene(GPOINTER_TO_UINT(data));
    guint checked = 0, astray = 0, holes = 0;
    for (int y = 0; y < 224; y++) {
        for (int x = 0; x < 320; x++) {
            guint32 colour, drawn = pixel_at(picture, x, y);
            if (!floor_colour(view, x + 0.5, y + 0.5, &colour))
                continue;
            checked++;
            holes += drawn == BACKGROUND;
            astray += drawn != colour && !is_near_colour(view, x, y, drawn);
        }
    }
    g_test_message("%u pixels: %u holes, %u over 3 pixels astray", checked, holes, astray);
    g_assert_cmpuint(checked, >, 30000);
    g_assert_cmpuint(holes, <=, checked / 1000);
    g_assert_cmpuint(astray, <=, checked / 100);
}

static void meshes_take_their_place(void)
{
    /* Half a metre at 2.2 m is 36 pixels, and at 2.4 m 33. */
    g_assert_cmpuint(count_pixels(scene(CARD_BEFORE_WALL), CARD), >=, CARDS * 36 * 36);
    g_assert_cmpuint(count_pixels(scene(CARD_BEHIND_WALL), CARD), ==, 0);
    g_assert_cmpuint(count_pixels(scene(CARD_ON_WALL), CARD), >=, CARDS * 33 * 33);
    g_assert_cmpuint(count_pixels(scene(CARD_BEHIND_WALL_FROM_BEHIND), CARD), >=, CARDS * 36 * 36);
    assert_pixel(scene(CARD_BEHIND_WALL), 160, 140, WALL);
}

static int red_at(guint index, int x, int y)
{
    return (int)(pixel_at(scene(index), x, y) >> 16);
}

static void four_lamps_light_the_floor(void)
{
    for (int lamp = 0; lamp < 4; lamp++) {
        int x = 40 + 80 * lamp - 6;
        g_assert_cmpint(red_at(LAMPS_ON, x, 116), >=, red_at(LAMPS_OFF, x, 116) + 6);
        assert_pixel(scene(LAMPS_ON), x, 210, pixel_at(scene(LAMPS_OFF), x, 210));
    }
    g_assert_cmpuint(count_differences(scene(FLAT_LIGHT), scene(LAMPS_OFF), 0), ==, 0);
}

static void distance_fades_into_the_background(void)
{
    /* The floor's green is 16 everywhere, and the background's 0. Row y is 640 / (y - 112) m off.
     */
    int last = 16, steps = 0;
    for (int y = 223; y > 160; y--) {
        int green = (int)(pixel_at(scene(FADING), 150, y) >> 8 & 0xFF);
        g_assert_cmpint(green, <=, last);
        g_assert_true(y < 200 || green == 16);
        steps += green < last;
        last = green;
    }
    g_assert_cmpint(steps, >=, 3);
    assert_pixel(scene(FADING), 150, 165, BACKGROUND);
}

static void fisheye_leaves_no_holes(void)
{
    guint holes = 0;
    for (int y = 60; y < 224; y++)
        for (int x = 0; x < 320; x++)
            holes += pixel_at(scene(FISHEYE), x, y) == BACKGROUND;
    g_assert_cmpuint(holes, <, 160);
}

static void debugging_views_show(void)
{
    g_assert_cmpuint(count_pixels(scene(WIREFRAME), RGB5(31, 31, 31)), >, 3000);
    g_assert_cmpuint(count_pixels(scene(WIREFRAME), BACKGROUND), >, 50000);
    g_assert_cmpuint(count_differences(scene(SPRITES), scene(LAMPS_OFF), 0), >, 10000);
    g_assert_cmpuint(count_pixels(scene(SPRITES), RGB5(16, 16, 16)), >, 1000);
    g_assert_cmpuint(count_pixels(scene(UNTEXTURED), RGB5(18, 18, 18)), ==, 320 * 224);
    /* Nothing; the wall alone; the wall over the floor behind it. */
    g_assert_cmpint(red_at(OVERDRAW, 150, 20), ==, 0);
    g_assert_cmpint(red_at(OVERDRAW, 150, 105), >, 0);
    g_assert_cmpint(red_at(OVERDRAW, 150, 145), >, red_at(OVERDRAW, 150, 105));
}

static void entities_are_listed(void)
{
    scene(0);
    assert_logged(run, "exit 'trigger_Exit.001' trigger=1 x=3..5 speed=7 patrol=0 says nothing");
    assert_logged(run, "guard 'Guard.002' trigger=0 x=1..1 speed=3 patrol=5 says halt");
}

static void the_wall_stops_a_walker(void)
{
    scene(0);
    assert_logged(run, "walked to y=0 z=-395 cm");
}

/* Each half is the middle of the picture that its camera gives on the whole screen. */
static void split_screen_shows_both_views(void)
{
    const guint wholes[2] = { CARD_BEFORE_WALL, LAMPS_OFF };
    for (int half = 0; half < 2; half++) {
        g_autoptr(GdkPixbuf) drawn =
            gdk_pixbuf_new_subpixbuf(scene(SPLIT_SCREEN), 0, 112 * half, 320, 112);
        g_autoptr(GdkPixbuf) middle =
            gdk_pixbuf_new_subpixbuf(scene(wholes[half]), 0, 56, 320, 112);
        g_assert_cmpuint(count_differences(drawn, middle, 0), <, 320 * 112 / 50);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const char *const floors[] = { [STANDING] = "/level/floor/standing",
                                          [TURNED] = "/level/floor/turned",
                                          [CRAWLING] = "/level/floor/crawling",
                                          [NOSE_DOWN] = "/level/floor/nose-down" };
    for (guint i = 0; i < G_N_ELEMENTS(floors); i++)
        g_test_add_data_func(floors[i], GUINT_TO_POINTER(i), near_floor_is_in_perspective);
    g_test_add_func("/level/meshes", meshes_take_their_place);
    g_test_add_func("/level/lamps", four_lamps_light_the_floor);
    g_test_add_func("/level/fading", distance_fades_into_the_background);
    g_test_add_func("/level/fisheye", fisheye_leaves_no_holes);
    g_test_add_func("/level/debugging-views", debugging_views_show);
    g_test_add_func("/level/entities", entities_are_listed);
    g_test_add_func("/level/walker", the_wall_stops_a_walker);
    g_test_add_func("/level/split-screen", split_screen_shows_both_views);
    return g_test_run();
}
