#include "compile/material/map.h"

#include "base/bytes.h"

enum { PAGE_BYTES = 2 * 1024 };

static GByteArray *colours_of(const Image *picture)
{
    GByteArray *bytes = g_byte_array_new();
    for (int i = 0; i < picture->width * picture->height; i++)
        put_u16(bytes, rgba_to_rgb555(picture->pixels[i]));
    return bytes;
}

static gboolean reserve(AssetBuild *build, const GByteArray *colours, const char *copy,
                        guint32 start, guint32 end, guint32 *address, GError **error)
{
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, colours->data, colours->len);
    g_autofree char *key = g_strconcat(copy, digest, NULL);
    /* Gouraud shading cannot carry into the next page; this alignment never straddles two. */
    gsize alignment = (gsize)1 << g_bit_storage(colours->len - 1);
    return asset_reserve_shared(build, DN_MEMORY_COLOUR, key, colours->len, alignment, start, end,
                                address, error);
}

gboolean palette_map_reserve(AssetBuild *build, const Image *picture, guint *first, GError **error)
{
    g_autoptr(GByteArray) colours = colours_of(picture);
    guint32 address = 0;
    gboolean reserved = reserve(build, colours, "only ", 0, 2 * PAGE_BYTES, &address, error);
    *first = address / 2;
    return reserved;
}

gboolean palette_map_place(AssetBuild *build, const Image *picture, bool both_pages, guint *first,
                           GError **error)
{
    g_autoptr(GByteArray) colours = colours_of(picture);
    if (both_pages) {
        guint32 upper;
        guint32 lower;
        if (!reserve(build, colours, "upper ", PAGE_BYTES, 2 * PAGE_BYTES, &upper, error) ||
            !reserve(build, colours, "lower ", upper - PAGE_BYTES,
                     upper - PAGE_BYTES + colours->len, &lower, error))
            return FALSE;
        asset_upload(build, DN_MEMORY_COLOUR, upper, colours->data, colours->len);
        *first = lower / 2;
    } else if (!palette_map_reserve(build, picture, first, error)) {
        return FALSE;
    }
    asset_show(build, picture);
    asset_upload(build, DN_MEMORY_COLOUR, 2 * *first, colours->data, colours->len);
    return TRUE;
}
