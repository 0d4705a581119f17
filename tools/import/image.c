#include "import/image.h"

#include "base/error.h"
#include "base/file.h"
#include "base/guard.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

Image *image_new(int width, int height)
{
    Image *image = g_new(Image, 1);
    *image = (Image){ width, height, g_new0(Rgba, (gsize)width * height), NULL };
    return image;
}

void image_free(Image *image)
{
    while (image) {
        Image *half = image->half;
        g_free(image->pixels);
        g_free(image);
        image = half;
    }
}

static Image *image_from_pixbuf(GdkPixbuf *pixbuf)
{
    Image *image = image_new(gdk_pixbuf_get_width(pixbuf), gdk_pixbuf_get_height(pixbuf));
    const guint8 *rows = gdk_pixbuf_read_pixels(pixbuf);
    int channels = gdk_pixbuf_get_n_channels(pixbuf);
    Rgba *out = image->pixels;
    for (int y = 0; y < image->height; y++) {
        const guint8 *in = rows + (gsize)y * gdk_pixbuf_get_rowstride(pixbuf);
        for (int x = 0; x < image->width; x++, in += channels)
            *out++ = (Rgba){ in[0], in[1], in[2], channels == 4 ? in[3] : 255 };
    }
    return image;
}

typedef struct SizeLimit {
    int side;
    bool is_broken;
} SizeLimit;

/* Stops the loader before it allocates an enormous picture. */
static void refuse_if_huge(GdkPixbufLoader *loader, int width, int height, gpointer data)
{
    SizeLimit *limit = data;
    if (MAX(width, height) > limit->side ||
        (gint64)width * height > IMAGE_MAX_SIDE * IMAGE_MAX_SIDE) {
        limit->is_broken = true;
        gdk_pixbuf_loader_set_size(loader, 0, 0);
    }
}

static Image *decode(const void *bytes, gsize size, int side, const char *name, GError **error)
{
    if (size == 0) {
        fail(error, name, "the image is empty; save it again");
        return NULL;
    }
    g_autoptr(Guard) guard = guard_begin(name, "image", size + 10 * GUARD_BYTES_A_SECOND);
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
    g_autoptr(GError) cause = NULL;
    SizeLimit limit = { side, false };
    g_signal_connect(loader, "size-prepared", G_CALLBACK(refuse_if_huge), &limit);
    bool read = gdk_pixbuf_loader_write(loader, bytes, size, &cause) &&
                gdk_pixbuf_loader_close(loader, &cause) && gdk_pixbuf_loader_get_pixbuf(loader);
    if (limit.is_broken)
        fail(error, name, "the image is over %d pixels a side%s; scale it down", side,
             side > IMAGE_MAX_SIDE ? ", or 67 million in all" : "");
    else if (!read)
        fail(error, name, "the image cannot be read (%s); save it again as PNG",
             cause ? cause->message : "it is cut short");
    else
        return image_from_pixbuf(gdk_pixbuf_loader_get_pixbuf(loader));
    return NULL;
}

Image *image_decode(const void *bytes, gsize size, const char *name, GError **error)
{
    return decode(bytes, size, IMAGE_MAX_SIDE, name, error);
}

Image *image_load_long(const char *path, int side, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return NULL;
    return decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), side, path, error);
}

Image *image_load(const char *path, GError **error)
{
    return image_load_long(path, IMAGE_MAX_SIDE, error);
}

gboolean image_save_png(const Image *image, const char *path, GError **error)
{
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new_from_data((const guint8 *)image->pixels, GDK_COLORSPACE_RGB, TRUE, 8,
                                 image->width, image->height, image->width * 4, NULL, NULL);
    return gdk_pixbuf_save(pixbuf, path, "png", error, NULL);
}

bool image_has_holes(const Image *image)
{
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (rgba_is_hole(image->pixels[i]))
            return true;
    return false;
}
