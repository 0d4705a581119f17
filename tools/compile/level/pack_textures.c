#include "compile/level/pack.h"
#include "compile/texture/show.h"

#include "base/bytes.h"
#include "format/vdp1.h"

#define COLOURS 16
#define VRAM_ALIGNMENT 32
#define RGB_PIXEL 0x8000

static gsize image_bytes(int width, int height)
{
    return round_up((gsize)(width * height / 2), VRAM_ALIGNMENT);
}

gsize level_texture_bytes(int width, int height, G_GNUC_UNUSED void *unused)
{
    gsize bytes = image_bytes(width, height);
    for (int column = width / 2; column >= DN_LEVEL_COLUMN_WIDTH; column /= 2)
        bytes += image_bytes(width, height);
    while (width > DN_LEVEL_SMALLEST_MIPMAP)
        bytes += image_bytes(width /= 2, height = MAX(height / 2, 1));
    return bytes;
}

/* All columns of `column` texels, left first. */
static void put_columns(GByteArray *vram, const guint8 *indices, int width, int height, int column)
{
    for (int x = 0; x < width; x += column)
        for (int y = 0; y < height; y++)
            texels_pack(vram, indices + y * width + x, (gsize)column, COLOURS);
    put_align(vram, VRAM_ALIGNMENT);
}

static void put_entry(GByteArray *table, guint32 address, int width, int height)
{
    put_u16(table, address / DN_VDP1_ADDRESS_UNIT);
    put_u16(table, DN_TEXTURE_SIZE(width, height));
}

static void put_texture(GByteArray *vram, guint32 base, GByteArray *table, const Texture *texture,
                        const Palette *palette)
{
    int width = texture->width, height = texture->height;
    put_entry(table, base + vram->len, width, height);
    put_columns(vram, texture->indices, width, height, width);
    for (int column = width / 2; column >= DN_LEVEL_COLUMN_WIDTH; column /= 2)
        put_columns(vram, texture->indices, width, height, column);

    while (width > DN_LEVEL_SMALLEST_MIPMAP) {
        width /= 2;
        height = MAX(height / 2, 1);
        g_autoptr(Image) mipmap = image_resize(texture->picture, width, height);
        guint8 indices[TEXTURE_MAX_SIDE * TEXTURE_MAX_SIDE];
        palette_remap(palette, mipmap, indices);
        put_entry(table, base + vram->len, width, height);
        put_columns(vram, indices, width, height, width);
    }
}

static void put_shades(GByteArray *out, const GArray *shades, const Palette *palettes, guint16 flag)
{
    for (guint i = 0; i < shades->len; i++) {
        const Shade *shade = &g_array_index(shades, Shade, i);
        for (int j = 0; j < COLOURS; j++) {
            Vec3 colour = rgba_to_vec3(palettes[shade->palette].colours[j]);
            put_u16(out, flag | vec3_to_rgb555(vec3_mul(colour, shade->light)));
        }
    }
}

static gboolean pack_far_colours(Packer *packer, const TextureSet *textures, const Shades *shades,
                                 GError **error)
{
    g_autoptr(GByteArray) colours = g_byte_array_new();
    put_shades(colours, shades->far, textures->palettes, 0);
    guint plains_start = colours->len / 2;
    for (guint i = 0; i < shades->plains->len; i++)
        put_u16(colours, vec3_to_rgb555(g_array_index(shades->plains, Shade, i).light));
    guint32 address;
    if (!asset_reserve(packer->build, DN_MEMORY_COLOUR, colours->len, COLOURS * 2, &address, error))
        return FALSE;
    asset_upload(packer->build, DN_MEMORY_COLOUR, address, colours->data, colours->len);

    packer->header.far_colours = address / 2 + plains_start;
    packer->header.far_banks = packer_link(packer, packer->high, 2);
    for (guint i = 0; i < shades->near->len; i++)
        put_u16(packer->high, address / 2 + shades->near_to_far[i] * COLOURS);
    return TRUE;
}

gboolean pack_textures(Packer *packer, const TextureSet *textures, const Shades *shades,
                       GError **error)
{
    g_autoptr(GByteArray) vram = g_byte_array_new();
    put_shades(vram, shades->near, textures->palettes, RGB_PIXEL);
    guint32 base = 0;
    if (vram->len > 0 && !asset_reserve(packer->build, DN_MEMORY_VDP1, vram->len + textures->bytes,
                                        VRAM_ALIGNMENT, &base, error))
        return FALSE;
    packer->header.shade_tables = base / DN_VDP1_ADDRESS_UNIT;

    packer->header.textures = packer_link(packer, packer->high, 4);
    for (guint i = 0; i < textures->texture_count && vram->len > 0; i++) {
        guint entry = (packer->high->len - packer->header.textures) / 4;
        g_array_append_val(packer->texture_entries, entry);
        const Texture *texture = &textures->textures[i];
        put_texture(vram, base, packer->high, texture, &textures->palettes[texture->palette]);
    }
    if (vram->len > 0)
        asset_upload(packer->build, DN_MEMORY_VDP1, base, vram->data, vram->len);
    show_textures(packer->build, textures);
    return pack_far_colours(packer, textures, shades, error);
}
