/* Compiles the assets of a Master System or Game Gear game into C. */
#pragma once

#include "compile/job.h"
#include "compile/sms/tiles.h"

/* As asset_kind_find(). A kind has a `compile` only for slow work that suits every ROM, and is
 * cached. */
const AssetKind *rom_asset_kind_find(const char *name, const char *file, guint line,
                                     GError **error);

typedef struct RomAsset {
    const AssetKind *kind;
    const char *name, *path;
    const Options *options;
    const AssetOutput *compiled; /* What the kind's `compile` made, if it has one. */
} RomAsset;

/* What one asset became. */
typedef struct RomItem {
    const char *name; /* The RomAsset's. */
    char *note;
    gsize rom_bytes;
    GArray *tiles; /* Of Tile. */
    TilePalette palette;
    GPtrArray *pictures; /* Of Image: it as the console will show it. */
} RomItem;

typedef struct RomAssets {
    GString *header, *source; /* assets.h and assets.c. */
    GArray *items;            /* Of RomItem. */
    guint tile_count;         /* Of the sprites, the font and the largest picture. */
} RomAssets;

/* `rom` is SMS_ROM_... */
RomAssets *rom_assets_compile(const RomAsset *assets, guint count, int rom, GError **error);
void rom_assets_free(RomAssets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RomAssets, rom_assets_free)
