#include "compile/backdrop/palette.h"

#include "base/bytes.h"

#include <libimagequant.h>

/* The colour that the console shows for `colour`. */
static Rgba snap(Rgba colour)
{
    guint bits = rgba_to_rgb555(colour);
    return (Rgba){ (bits & 31) * 255 / 31, (bits >> 5 & 31) * 255 / 31, (bits >> 10) * 255 / 31,
                   255 };
}

Palette palette_for_picture(const Image *picture, guint count)
{
    g_autofree guint *uses = g_new0(guint, 1 << 15);
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(liq_histogram_entry));
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (uses[rgba_to_rgb555(picture->pixels[i])]++ == 0) {
            Rgba colour = snap(picture->pixels[i]);
            liq_histogram_entry entry = { { colour.r, colour.g, colour.b, 255 }, 0 };
            g_array_append_val(entries, entry);
        }
    }
    liq_histogram_entry *colours = (liq_histogram_entry *)entries->data;
    Palette palette = { .count = MIN(entries->len, count) };
    for (guint i = 0; i < entries->len; i++) {
        Rgba colour = { colours[i].color.r, colours[i].color.g, colours[i].color.b, 255 };
        colours[i].count = uses[rgba_to_rgb555(colour)];
        if (i < count)
            palette.colours[i] = colour;
    }
    if (entries->len <= count)
        return palette;

    liq_attr *settings = liq_attr_create();
    liq_set_max_colors(settings, (int)count);
    liq_histogram *histogram = liq_histogram_create(settings);
    liq_histogram_add_colors(histogram, settings, colours, (int)entries->len, 0);
    liq_result *result = NULL;
    if (liq_histogram_quantize(histogram, settings, &result) != LIQ_OK)
        g_error("libimagequant ran out of memory");
    const liq_palette *best = liq_get_palette(result);
    palette.count = best->count;
    for (guint i = 0; i < best->count; i++)
        palette.colours[i] =
            snap((Rgba){ best->entries[i].r, best->entries[i].g, best->entries[i].b, 255 });
    liq_result_destroy(result);
    liq_histogram_destroy(histogram);
    liq_attr_destroy(settings);
    return palette;
}

void palette_put(GByteArray *out, const Palette *palette, guint count)
{
    for (guint i = 0; i < count; i++)
        put_u16(out, i < palette->count ? rgba_to_rgb555(palette->colours[i]) : 0);
}
