/* VDP2 from the boot ROM's dirty state: text, layers, blending, the queue and the debug check. */
#include "support/console.h"

enum { BLOCK_PIXELS = 7 * 7 };

static const char script[] = "5 shot\n6 hold a\n8 release a\n14 shot\n15 hold a\n17 release a\n"
                             "60 hold a\n62 release a\n70 shot\n";

static void check_text(GdkPixbuf *picture)
{
    assert_pixel(picture, 16, 24, RGB5(31, 0, 0));
    assert_pixel(picture, 24 + 6, 32 + 6, RGB5(31, 0, 0));
    assert_pixel(picture, 24 + 7, 32 + 7, RGB5(1, 1, 3));
    assert_pixel(picture, 0, 48, RGB5(0, 31, 0));
    assert_pixel(picture, 312, 48, RGB5(0, 31, 0));
    assert_pixel(picture, 152, 216, RGB5(0, 31, 0));
    /* Four blocks, and the solid polygon of entry 0. */
    g_assert_cmpuint(count_pixels(picture, RGB5(0, 31, 0)), ==, 4 * BLOCK_PIXELS + 16 * 16);

    g_autoptr(GdkPixbuf) printed = gdk_pixbuf_new_subpixbuf(picture, 0, 80, 320, 8);
    g_autoptr(GdkPixbuf) put = gdk_pixbuf_new_subpixbuf(picture, 0, 88, 320, 8);
    g_assert_cmpuint(count_differences(printed, put, 0), ==, 0);
    g_assert_cmpuint(count_pixels(put, RGB5(31, 31, 31)), >, 10);
}

static void check_blending(GdkPixbuf *picture)
{
    for (int step = 0; step < 8; step++) {
        guint32 pixel = pixel_at(picture, 16 * step + 8, 108);
        g_assert_cmpfloat_with_epsilon(pixel >> 16, 31 * (31 - 4 * step) / 32.0, 1);
        g_assert_cmpfloat_with_epsilon(pixel & 31, 16 * (4 * step + 1) / 32.0, 1);
    }
}

static void check_layer(GdkPixbuf *picture)
{
    assert_pixel(picture, 8, 0, RGB5(31, 0, 0));
    assert_pixel(picture, 15, 7, RGB5(31, 0, 0));
    assert_pixel(picture, 16, 0, RGB5(0, 0, 0));
    assert_pixel(picture, 0, 223, RGB5(0, 0, 31));
    /* The text is gone, and nothing dirty shows. */
    guint back = 0;
    for (int blue = 0; blue < 32; blue++)
        back += count_pixels(picture, RGB5(0, 0, blue));
    g_assert_cmpuint(back, ==, 320 * 224 - 8 * 8);
}

static void test_pictures(gconstpointer pal)
{
    g_autoptr(Run) run = play(&(Play){ "vdp2", .debug = TRUE, .script = script,
                                       .run = { .fields = 71, .pal = pal != NULL } });
    check_text(shot_picture(run, 0));
    check_blending(shot_picture(run, 0));
    check_layer(shot_picture(run, 1));
    assert_pixel(shot_picture(run, 2), 100, 100, RGB5(1 + 8, 0, 3));
}

static void test_broken_pattern_stops_debug_builds(void)
{
    g_autoptr(Run) run = play(&(Play){ "vdp2", .debug = TRUE, .script = "2 hold b\n",
                                       .run = { .fields = 30 }, .may_fail = TRUE });
    assert_contains(run->crash, "vdp2-cycle-pattern");
    assert_contains(run->crash, "too few character slots");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/vdp2/ntsc", NULL, test_pictures);
    g_test_add_data_func("/vdp2/pal", "pal", test_pictures);
    g_test_add_func("/vdp2/broken-pattern", test_broken_pattern_stops_debug_builds);
    return g_test_run();
}
