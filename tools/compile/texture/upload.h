/* Puts a set's textures and palettes into the console's memory. */
#pragma once

#include "compile/asset.h"
#include "compile/texture/pool.h"
#include "format/vdp1.h"

enum { LOOK_UP_TABLE_SIZE = 32 };

typedef struct TextureUpload {
    guint colours; /* 16: look-up tables, which take light. 256: colour RAM, which does not. */
    /* The table entry that stands for a colour; NULL for the colour itself. */
    guint16 (*entry)(const void *user, Rgba colour);
    const void *user;
} TextureUpload;

/* Fills in the command fields of each of the set's textures. */
gboolean textures_upload(AssetBuild *build, const TextureSet *set, TextureUpload upload,
                         DnTexture *fields, GError **error);

void put_texture(GByteArray *out, DnTexture fields);

/* As VDP1 takes a plain colour. */
static inline guint16 rgba_to_pixel(Rgba colour)
{
    return 0x8000 | rgba_to_rgb555(colour);
}
