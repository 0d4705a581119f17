#include "support/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/file.h"

enum { CHANNEL_SHIFT = 3 };

char *test_output_path(const char *name)
{
    g_autofree char *program = g_path_get_basename(g_get_prgname());
    g_autofree char *folder = g_test_build_filename(G_TEST_BUILT, "test-output", program, NULL);
    g_assert_true(folder_make(folder, NULL));
    char *path = g_build_filename(folder, name, NULL);
    folder_remove(path);
    return path;
}

GdkPixbuf *shot_picture(const Run *run, guint index)
{
    g_assert_cmpuint(index, <, run->shots->len);
    return g_array_index(run->shots, Shot, index).picture;
}

guint32 pixel_at(GdkPixbuf *picture, int x, int y)
{
    g_assert_true(x >= 0 && x < gdk_pixbuf_get_width(picture));
    g_assert_true(y >= 0 && y < gdk_pixbuf_get_height(picture));
    const guint8 *pixel = gdk_pixbuf_read_pixels(picture) + y * gdk_pixbuf_get_rowstride(picture) +
                          x * gdk_pixbuf_get_n_channels(picture);
    return RGB5(pixel[0] >> CHANNEL_SHIFT, pixel[1] >> CHANNEL_SHIFT, pixel[2] >> CHANNEL_SHIFT);
}

guint count_pixels(GdkPixbuf *picture, guint32 colour)
{
    guint count = 0;
    for (int y = 0; y < gdk_pixbuf_get_height(picture); y++)
        for (int x = 0; x < gdk_pixbuf_get_width(picture); x++)
            count += pixel_at(picture, x, y) == colour;
    return count;
}

static gboolean colours_differ(guint32 a, guint32 b, int tolerance)
{
    for (; a || b; a >>= 8, b >>= 8)
        if (abs((int)(a & 0xFF) - (int)(b & 0xFF)) > tolerance)
            return TRUE;
    return FALSE;
}

guint count_differences(GdkPixbuf *a, GdkPixbuf *b, int tolerance)
{
    g_assert_cmpint(gdk_pixbuf_get_width(a), ==, gdk_pixbuf_get_width(b));
    g_assert_cmpint(gdk_pixbuf_get_height(a), ==, gdk_pixbuf_get_height(b));
    guint count = 0;
    for (int y = 0; y < gdk_pixbuf_get_height(a); y++)
        for (int x = 0; x < gdk_pixbuf_get_width(a); x++)
            count += colours_differ(pixel_at(a, x, y), pixel_at(b, x, y), tolerance);
    return count;
}

gint64 logged_number(const Run *run, const char *label)
{
    assert_logged(run, label);
    const char *start = strstr(run->log->str, label) + strlen(label);
    char *end;
    gint64 number = g_ascii_strtoll(start, &end, 10);
    g_assert_true(end != start);
    return number;
}

guint32 memory_u32(const Run *run, guint32 address)
{
    guint8 bytes[4];
    g_assert_nonnull(run->state);
    g_assert_true(state_read(run->state, address, bytes, sizeof bytes));
    return get_u32(bytes);
}
