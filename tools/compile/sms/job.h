/* What the compilers of a ROM's assets share. */
#pragma once

#include "compile/sms/assets.h"

typedef struct RomJob {
    RomAssets *result;
    gboolean game_gear;
    TilePalette sprite_palette;
    GArray *resident; /* Of Tile: those of the font and the sprites, which end at SMS_TILES. */
    guint font_tile;

    /* The asset in hand. */
    const RomAsset *asset;
    const char *path;   /* Its file for this console. */
    const Image *image; /* If its kind is made from one. */
    RomItem *item;
} RomJob;

typedef gboolean RomCompile(RomJob *job, GError **error);

RomCompile rom_compile_sprites, rom_compile_blobs, rom_compile_font; /* sprites.c */
RomCompile rom_compile_picture, rom_compile_colours;                 /* picture.c */

/* Writes a static array for the asset in hand, or with none `sprite_PART`. `size` is the bytes of
 * an element. */
void rom_put_array(RomJob *job, const char *type, const char *part, const void *data, guint count,
                   guint size);

/* Defines ASSET_NAME as a pointer to `type`. The format gives the initialiser of an array of it,
 * without the outer braces; '@' in that stands for the start of the names of rom_put_array(). */
void rom_put_asset(RomJob *job, const char *type, gsize bytes, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Defines NAME_SUFFIX. */
void rom_define(RomJob *job, const char *suffix, guint value);

void rom_put_palette(RomJob *job, const TilePalette *palette);
