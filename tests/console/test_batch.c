#include "support/console.h"

static void a_batch_looks_like_its_billboards(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "batch", .debug = TRUE, .run = { .fields = 4, .shot = TRUE } });
    GdkPixbuf *picture = shot_picture(run, 0);
    g_autoptr(GdkPixbuf) singly = gdk_pixbuf_new_subpixbuf(picture, 0, 0, 320, 112);
    g_autoptr(GdkPixbuf) batched = gdk_pixbuf_new_subpixbuf(picture, 0, 112, 320, 112);
    g_assert_cmpuint(count_pixels(singly, 0), <, 320 * 112 - 5000);
    g_assert_cmpuint(count_differences(singly, batched, 0), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/batch/picture", a_batch_looks_like_its_billboards);
    return g_test_run();
}
