#include "compile/texture/upload.h"

#include "base/bytes.h"
#include "compile/texture/show.h"
#include "format/vdp2.h"

enum { VRAM_ALIGNMENT = 32, BANK_SIZE = 512 };

void put_texture(GByteArray *out, DnTexture fields)
{
    put_u16(out, fields.mode);
    put_u16(out, fields.colour);
    put_u16(out, fields.texture);
    put_u16(out, fields.size);
}

static void put_palette(GByteArray *out, const Palette *palette, TextureUpload upload)
{
    for (guint i = 0; i < upload.colours; i++) {
        Rgba colour = palette->colours[i];
        put_u16(out, upload.entry ? upload.entry(upload.user, colour) : rgba_to_pixel(colour));
    }
}

static gboolean place(AssetBuild *build, DnMemory memory, const GByteArray *bytes, gsize alignment,
                      guint32 *address, GError **error)
{
    if (!asset_reserve(build, memory, bytes->len, alignment, address, error))
        return FALSE;
    asset_upload(build, memory, *address, bytes->data, bytes->len);
    return TRUE;
}

gboolean textures_upload(AssetBuild *build, const TextureSet *set, TextureUpload upload,
                         DnTexture *fields, GError **error)
{
    if (set->texture_count == 0)
        return TRUE;
    show_textures(build, set);
    bool tables = upload.colours == 16;
    g_autoptr(GByteArray) vram = g_byte_array_new();
    g_autoptr(GByteArray) banks = g_byte_array_new();
    for (guint i = 0; i < set->palette_count; i++)
        put_palette(tables ? vram : banks, &set->palettes[i], upload);
    g_autofree guint *starts = g_new(guint, set->texture_count);
    for (guint i = 0; i < set->texture_count; i++) {
        const Texture *texture = &set->textures[i];
        starts[i] = vram->len;
        texels_pack(vram, texture->indices, (gsize)texture->width * texture->height,
                    upload.colours);
        put_align(vram, VRAM_ALIGNMENT);
    }
    guint32 address = 0;
    guint32 bank_address = 0;
    if (!place(build, DN_MEMORY_VDP1, vram, VRAM_ALIGNMENT, &address, error) ||
        (!tables && !place(build, DN_MEMORY_COLOUR, banks, BANK_SIZE, &bank_address, error)))
        return FALSE;
    for (guint i = 0; i < set->texture_count; i++) {
        const Texture *texture = &set->textures[i];
        fields[i] = (DnTexture){
            .mode = (tables ? DN_MODE_TABLE_16 : DN_MODE_BANK_256) | DN_MODE_NO_END_CODES |
                    (texture->cut_out ? 0 : DN_MODE_OPAQUE),
            .colour = tables
                          ? (address + texture->palette * LOOK_UP_TABLE_SIZE) / DN_VDP1_ADDRESS_UNIT
                          : (bank_address + texture->palette * BANK_SIZE) / 2 | DN_PIXEL_SOLID,
            .texture = (address + starts[i]) / DN_VDP1_ADDRESS_UNIT,
            .size = DN_TEXTURE_SIZE(texture->width, texture->height),
        };
    }
    return TRUE;
}
