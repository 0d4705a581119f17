/* Animated GIFs. */
#include "import/sheet/sheet.h"

#include "base/error.h"
#include "base/file.h"
#include "base/guard.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

static SheetFrame *add_picture(Sheet *sheet, GdkPixbuf *picture, GError **error)
{
    g_autoptr(GdkPixbuf) rgba = gdk_pixbuf_add_alpha(picture, FALSE, 0, 0, 0);
    Image image = { gdk_pixbuf_get_rowstride(rgba) / (int)sizeof(Rgba), gdk_pixbuf_get_height(rgba),
                    (Rgba *)gdk_pixbuf_get_pixels(rgba), NULL };
    return sheet_add_frame(sheet, &image,
                           (PixelBox){ 0, 0, gdk_pixbuf_get_width(rgba), image.height }, error);
}

/* gdk-pixbuf steps through an animation only by a GTimeVal. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS
static gboolean add_pictures(Sheet *sheet, GdkPixbufAnimation *animation, GError **error)
{
    GTimeVal time = { 0 };
    g_autoptr(GdkPixbufAnimationIter) iter = gdk_pixbuf_animation_get_iter(animation, &time);
    for (;;) {
        int milliseconds = gdk_pixbuf_animation_iter_get_delay_time(iter);
        GdkPixbuf *picture = gdk_pixbuf_animation_iter_get_pixbuf(iter);
        if (!picture)
            return fail(error, sheet->path, "the animation is damaged; save it again");
        SheetFrame *frame = add_picture(sheet, picture, error);
        if (!frame)
            return FALSE;
        frame->milliseconds = CLAMP(milliseconds, 0, DN_SPRITE_MAX_MILLISECONDS);
        if (milliseconds <= 0 || gdk_pixbuf_animation_iter_on_currently_loading_frame(iter))
            return TRUE;
        g_time_val_add(&time, milliseconds * 1000L);
        gdk_pixbuf_animation_iter_advance(iter, &time);
    }
}
G_GNUC_END_IGNORE_DEPRECATIONS

gboolean sheet_add_animation(Sheet *sheet, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return FALSE;
    g_autoptr(Guard) guard = guard_begin(path, "animation", 20 * GUARD_BYTES_A_SECOND);
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GdkPixbufAnimation) animation =
        gdk_pixbuf_animation_new_from_stream(stream, NULL, NULL);
    return !animation || gdk_pixbuf_animation_is_static_image(animation) ||
           add_pictures(sheet, animation, error);
}
