/* The `reflection` kind of asset: a panorama that streams through an environment map. */
#include "format/reflection.h"

#include "base/bytes.h"
#include "compile/material/map.h"

enum { SIDE = DN_PALETTE_MAP_SIDE };

static gboolean compile_reflection(AssetBuild *build, GError **error)
{
    g_autoptr(Image) source = image_load(asset_path(build), error);
    if (!source)
        return FALSE;
    /* Models that name this picture hold it at this size, and so share the room. */
    g_autoptr(Image) whole = image_resize(source, SIDE, SIDE);
    guint first_colour;
    if (!palette_map_reserve(build, whole, &first_colour, error))
        return FALSE;

    int width = CLAMP(source->width, SIDE, DN_REFLECTION_MAX_WIDTH);
    int height = CLAMP(source->height, SIDE, DN_REFLECTION_MAX_HEIGHT);
    g_autoptr(Image) picture = image_resize(source, width, height);
    g_autoptr(GByteArray) out = g_byte_array_new();
    put_u32(out, DN_REFLECTION_MAGIC);
    put_u16(out, DN_REFLECTION_VERSION);
    put_u16(out, first_colour);
    put_u16(out, width);
    put_u16(out, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width + SIDE; x++) {
            int column = (2 * width + SIDE / 2 - 1 - x) % width;
            put_u16(out, rgba_to_rgb555(picture->pixels[y * width + column]));
        }
    }
    asset_note(build, "reflection of %d x %d texels", width, height);
    return asset_store(build, DN_MEMORY_LOW, out->data, out->len, error);
}

const AssetKind reflection_kind = {
    .name = "reflection",
    .magic = DN_REFLECTION_MAGIC,
    .version = DN_REFLECTION_VERSION,
    .compile = compile_reflection,
};
