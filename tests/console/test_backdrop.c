/* The sky and floor against polygons. One run of tests/games/backdrop serves every case. */
#include "support/console.h"

enum { FLOOR_NEAR, FLOOR_FAR, FLOOR_SPLIT, SKY, SKY_SPLIT, HAZE, NOTHING, STAGES };
enum { SHOTS = 8, STAGE_FIELDS = 18, WIDTH = 320, HEIGHT = 224 };

#define GREEN RGB5(0, 31, 0)
#define RED RGB5(31, 0, 0)

typedef struct Area {
    int left, top, right, bottom; /* Inclusive. */
} Area;

static Run *run;

static GdkPixbuf *picture_of(int stage, int shot)
{
    if (!run) {
        g_autoptr(GString) script = g_string_new("");
        for (int i = 0; i < STAGES; i++) {
            for (int j = 0; j < SHOTS; j++)
                g_string_append_printf(script, "%d shot\n", (i + 1) * STAGE_FIELDS - SHOTS + j);
            g_string_append_printf(script, "%d hold a\n%d release a\n", (i + 1) * STAGE_FIELDS,
                                   (i + 1) * STAGE_FIELDS + 2);
        }
        run = play(&(Play){ "backdrop", .debug = TRUE, .script = script->str,
                            .run = { .fields = STAGES * STAGE_FIELDS + 3 } });
    }
    return shot_picture(run, stage * SHOTS + shot);
}

static Area bounds_of(GdkPixbuf *picture, guint32 colour, Area within)
{
    Area found = { WIDTH, HEIGHT, -1, -1 };
    for (int y = MAX(within.top, 0); y <= MIN(within.bottom, HEIGHT - 1); y++) {
        for (int x = MAX(within.left, 0); x <= MIN(within.right, WIDTH - 1); x++) {
            if (pixel_at(picture, x, y) == colour)
                found = (Area){ MIN(found.left, x), MIN(found.top, y), MAX(found.right, x), y };
        }
    }
    return found;
}

static void assert_always_near(GdkPixbuf *picture, Area area, guint32 colour, guint32 other,
                               int reach)
{
    for (int y = area.top; y <= area.bottom; y++) {
        for (int x = area.left; x <= area.right; x++) {
            Area near = { x - reach, y - reach, x + reach, y + reach };
            if (pixel_at(picture, x, y) == colour && bounds_of(picture, other, near).right < 0)
                g_error("%06X at (%d, %d) is far from any %06X", colour, x, y, other);
        }
    }
}

static void test_floor_in_step(gconstpointer stage)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        GdkPixbuf *picture = picture_of(GPOINTER_TO_INT(stage), shot);
        Area area = bounds_of(picture, GREEN, (Area){ 0, 0, WIDTH, HEIGHT });
        g_assert_cmpint(area.right - area.left, >, 8);
        area = (Area){ MAX(area.left - 8, 0), MAX(area.top - 8, 0), MIN(area.right + 8, WIDTH - 1),
                       MIN(area.bottom + 8, HEIGHT - 1) };
        assert_always_near(picture, area, RED, GREEN, 1);
        /* VDP1 draws its edges inclusively, so a polygon's sharp corners overhang. */
        assert_always_near(picture, area, GREEN, RED, 3);
    }
    g_assert_cmpuint(count_differences(picture_of(GPOINTER_TO_INT(stage), 0),
                                       picture_of(GPOINTER_TO_INT(stage), 4), 0),
                     >, 100);
}

static void test_floor_in_two_views(void)
{
    for (int i = 0; i < 2 * SHOTS; i++) {
        GdkPixbuf *picture = picture_of(FLOOR_SPLIT, i / 2);
        Area area = bounds_of(picture, GREEN, (Area){ 0, i % 2 * 112, WIDTH, i % 2 * 112 + 111 });
        g_assert_cmpint(area.right - area.left, >, 8);
        assert_always_near(picture, area, GREEN, RED, 3);
    }
}

static void assert_spot_is_marked(GdkPixbuf *picture, Area view)
{
    Area marker = bounds_of(picture, GREEN, view);
    Area spot = bounds_of(picture, RGB5(31, 31, 0), view);
    g_assert_cmpint(MIN(marker.right, spot.right), >=, 0);
    /* Twice the distance between their centres. Across a line the sky is only nearly in
     * perspective. */
    g_assert_cmpint(abs(marker.left + marker.right - spot.left - spot.right), <=, 2 * 6);
    g_assert_cmpint(abs(marker.top + marker.bottom - spot.top - spot.bottom), <=, 2 * 3);
}

static void test_sky_follows(void)
{
    for (int shot = 0; shot < SHOTS; shot++) {
        assert_spot_is_marked(picture_of(SKY, shot), (Area){ 0, 0, WIDTH, HEIGHT });
        assert_spot_is_marked(picture_of(SKY_SPLIT, shot), (Area){ 0, 0, WIDTH, 111 });
        assert_spot_is_marked(picture_of(SKY_SPLIT, shot), (Area){ 0, 112, WIDTH, HEIGHT });
    }
}

static void test_haze(void)
{
    GdkPixbuf *picture = picture_of(HAZE, 0);
    assert_pixel(picture, 160, 111, RGB5(0, 0, 0));
    assert_pixel(picture, 160, 112, RGB5(31, 31, 31));
    assert_pixel(picture, 160, HEIGHT - 1, RGB5(0, 0, 31));
    /* From the sky's white to the floor's blue, in many small steps. */
    int steps = 0;
    for (int y = 113; y < HEIGHT; y++) {
        int fall =
            (int)(pixel_at(picture, 160, y - 1) >> 16) - (int)(pixel_at(picture, 160, y) >> 16);
        g_assert_true(fall >= 0 && fall <= 4);
        steps += fall > 0;
    }
    g_assert_cmpint(steps, >=, 12);
}

static void test_hidden_unless_drawn(void)
{
    g_assert_cmpuint(count_pixels(picture_of(NOTHING, 0), RGB5(3, 4, 5)), ==, WIDTH * HEIGHT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/floor/near-in-step", GINT_TO_POINTER(FLOOR_NEAR), test_floor_in_step);
    g_test_add_data_func("/floor/far-in-step", GINT_TO_POINTER(FLOOR_FAR), test_floor_in_step);
    g_test_add_func("/floor/two-views", test_floor_in_two_views);
    g_test_add_func("/floor/haze", test_haze);
    g_test_add_func("/sky/follows", test_sky_follows);
    g_test_add_func("/backdrop/hidden-unless-drawn", test_hidden_unless_drawn);
    return g_test_run();
}
