/* What a map's layers, and the palette effects, put on the screen. */
#include "support/console.h"

#define RED RGB5(31, 0, 0)
#define MAGENTA RGB5(31, 0, 31)
#define ORANGE RGB5(31, 16, 0)

enum { TEXT_PIXELS = 2 * 7 * 7, SQUARE_PIXELS = 20 * 20, COVERED_PIXELS = 10 * 12 };

static int first_red(GdkPixbuf *picture, int y)
{
    int x = 100;
    while (x < 319 && pixel_at(picture, x, y) != RED)
        x++;
    return x;
}

static void check_still(GdkPixbuf *picture)
{
    assert_pixel(picture, 15, 0, RGB5(0, 0, 31));
    assert_pixel(picture, 304, 7, RGB5(0, 0, 16));
    assert_pixel(picture, 300, 223, RGB5(31, 31, 0));
    assert_pixel(picture, 300, 112, RGB5(16, 16, 0));
    /* A wave of 4 pixels and 32 lines. */
    g_assert_cmpint(first_red(picture, 16), ==, 128);
    g_assert_cmpint(first_red(picture, 24), ==, 124);
    g_assert_cmpint(first_red(picture, 40), ==, 132);
    assert_pixel(picture, 66, 16, RGB5(15, 15, 0));
    g_assert_cmpuint(count_pixels(picture, MAGENTA), ==, SQUARE_PIXELS - COVERED_PIXELS);
    /* With all four layers taken, these are sprites. */
    g_assert_cmpuint(count_pixels(picture, ORANGE), ==, TEXT_PIXELS);
    assert_pixel(picture, 32, 160, ORANGE);
}

static void check_moved(GdkPixbuf *picture)
{
    assert_pixel(picture, 10, 0, RGB5(0, 0, 31));
    assert_pixel(picture, 11, 0, RGB5(0, 0, 16));
    g_assert_cmpint(first_red(picture, 16), ==, 118);
    g_assert_cmpint(first_red(picture, 48), ==, 118 + 20);
    assert_pixel(picture, 56, 16, RGB5(31, 31, 0));
}

static void check_beside_floor(GdkPixbuf *picture)
{
    assert_pixel(picture, 64, 20, RED);
    assert_pixel(picture, 256 + 7, 100, RED);
    for (int x = 60; x < 84; x++) /* The row that the game drew on. */
        g_assert_cmpint(pixel_at(picture, x, 30) == RED, ==, x >= 72 && x < 80);
    assert_pixel(picture, 64, 220, RGB5(0, 31, 0));
    g_assert_cmpuint(count_pixels(picture, MAGENTA), ==, SQUARE_PIXELS);
    g_assert_cmpuint(count_pixels(picture, ORANGE), ==, TEXT_PIXELS);
}

static void test_stages(void)
{
    g_autoptr(Run) run = play(&(Play){ "layers", .debug = TRUE,
                                       .script = "3 shot\n9 shot\n15 shot\n21 shot\n27 shot\n",
                                       .run = { .fields = 110, .shot = TRUE } });
    check_still(shot_picture(run, 0));
    check_moved(shot_picture(run, 1));

    GdkPixbuf *dark = shot_picture(run, 2);
    g_assert_cmpuint(count_pixels(dark, MAGENTA), ==, SQUARE_PIXELS - COVERED_PIXELS);
    g_assert_cmpuint(count_pixels(dark, 0), >, 320 * 224 - SQUARE_PIXELS - 2 * 8 * 8);

    assert_pixel(shot_picture(run, 3), 170, 110, RGB5(0, 23, 23));
    assert_pixel(shot_picture(run, 3), 140, 110, RGB5(23, 0, 23));

    GdkPixbuf *bare = shot_picture(run, 4);
    g_assert_cmpuint(count_pixels(bare, RED), ==, 0);
    g_assert_cmpuint(count_pixels(bare, MAGENTA), ==, SQUARE_PIXELS);
    g_assert_cmpuint(count_pixels(bare, ORANGE), ==, TEXT_PIXELS);
    check_beside_floor(shot_picture(run, 5));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/stages", test_stages);
    return g_test_run();
}
