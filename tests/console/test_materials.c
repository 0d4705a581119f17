/* Palette materials against computed pictures. One run of tests/games/materials serves all. */
#include "support/console.h"

#include <math.h>
#include <stdbool.h>

enum { LARGE, SMALL, STREAMED, STREAMED_TURNED };
enum { RADIUS = 48 };

typedef struct Pixel {
    int red, green, blue;
} Pixel;

/* (x, y) counts from the centre of one of the game's cells. */
static Pixel look(int shot, int cell, int x, int y)
{
    static Run *run;
    if (!run)
        run = play(&(Play){ "materials", .debug = TRUE,
                            .script = "4 shot\n5 press a\n60 shot\n61 press a\n130 shot\n"
                                      "131 hold b\n138 shot\n",
                            .run = { .fields = 139 } });
    guint32 pixel = pixel_at(shot_picture(run, shot), 160 + (cell % 3 - 1) * 104 + x,
                             112 + (cell < 3 ? -56 : 56) + y);
    return (Pixel){ (int)(pixel >> 16), (int)(pixel >> 8 & 31), (int)(pixel & 31) };
}

/* The texel that an exact mapping of 32 across the cell has at `offset`, less a half. */
static double texel_at(double offset)
{
    return 15.5 + 16 * offset / RADIUS;
}

static void test_square(void)
{
    bool seen[32][32] = { 0 };
    int count = 0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            Pixel pixel = look(LARGE, 0, x, y);
            g_assert_cmpint(pixel.blue, ==, 31);
            g_assert_cmpfloat_with_epsilon(pixel.red, texel_at(x), 1);
            g_assert_cmpfloat_with_epsilon(pixel.green, texel_at(y), 1);
            count += !seen[pixel.green][pixel.red];
            seen[pixel.green][pixel.red] = true;
        }
    }
    g_assert_cmpint(count, ==, 32 * 32);
}

static void test_triangle(void)
{
    for (int y = -RADIUS + 2; y < RADIUS; y++) {
        for (int x = -RADIUS + 1; x < y - 1; x++) {
            Pixel pixel = look(LARGE, 1, x, y);
            g_assert_cmpint(pixel.blue, ==, 31);
            g_assert_cmpfloat_with_epsilon(pixel.red, texel_at(x), 1.7);
            g_assert_cmpfloat_with_epsilon(pixel.green, texel_at(y), 1.7);
        }
    }
    g_assert_cmpint(look(LARGE, 1, 20, -20).blue, ==, 0);
}

/* On a ball the normal is the position, so the picture shows undistorted. */
static void check_ball(int shot, int cell, int rows)
{
    double total = 0;
    int count = 0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        for (int x = -RADIUS; x <= RADIUS; x++) {
            if (hypot(x, y) > 0.88 * RADIUS)
                continue;
            Pixel pixel = look(shot, cell, x, y);
            g_assert_cmpint(pixel.blue, ==, 31);
            g_assert_cmpfloat_with_epsilon(pixel.red, texel_at(x), 3);
            g_assert_cmpfloat_with_epsilon(pixel.green, texel_at(y), 2 + 32.0 / rows);
            total += fabs(pixel.red - texel_at(x));
            count++;
        }
    }
    g_assert_cmpfloat(total / count, <, 1);
}

static void test_environment(void)
{
    check_ball(LARGE, 2, 32);
    check_ball(SMALL, 4, 16);
    check_ball(SMALL, 1, 8);
}

static void test_metal_banks(void)
{
    int difference = 0;
    for (int x = -40; x <= 40; x++) {
        Pixel red = look(SMALL, 3, x, 0);
        Pixel green = look(SMALL, 0, x, 0);
        g_assert_cmpint(red.red, >, red.green);
        g_assert_cmpint(green.green, >, green.red);
        difference += abs(red.red - green.green);
    }
    /* One is seen from a little above, the other from below. */
    g_assert_cmpint(difference, <, 81);
    /* The light comes from the right, where the ramp runs on towards white. */
    g_assert_cmpint(look(SMALL, 3, -32, 0).red, <, 10);
    g_assert_cmpint(look(SMALL, 3, 44, 0).red, ==, 31);
    g_assert_cmpint(look(SMALL, 3, 44, 0).green, >, 5);
}

static void test_varying_blend(void)
{
    int last = 31;
    int steps = 0;
    for (int y = -RADIUS; y <= RADIUS; y++) {
        int blue = look(SMALL, 2, 0, y).blue;
        g_assert_true(blue > 0 && blue <= last);
        steps += blue < last;
        last = blue;
    }
    g_assert_cmpint(steps, ==, 8);
}

static void test_streamed_window(void)
{
    /* Behind the camera is the panorama's seam, mirrored. */
    g_assert_cmpint(look(STREAMED, 0, -12, 12).red, ==, 0);
    g_assert_cmpint(look(STREAMED, 0, 12, 12).red, ==, 31);
    g_assert_cmpint(look(STREAMED, 0, 12, 6).green, ==, 16);
    /* Facing -x and 45 degrees up, it is +x and as far down. */
    g_assert_cmpint(look(STREAMED_TURNED, 0, -12, 12).red, ==, 24);
    g_assert_cmpint(look(STREAMED_TURNED, 0, 12, 12).red, ==, 23);
    g_assert_cmpint(look(STREAMED_TURNED, 0, 12, 6).green, ==, 24);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/materials/uv-square", test_square);
    g_test_add_func("/materials/uv-triangle", test_triangle);
    g_test_add_func("/materials/environment", test_environment);
    g_test_add_func("/materials/metal-banks", test_metal_banks);
    g_test_add_func("/materials/varying-blend", test_varying_blend);
    g_test_add_func("/materials/streamed-window", test_streamed_window);
    return g_test_run();
}
