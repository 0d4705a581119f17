/* A sprite's palette, and its place in colour RAM. */
#pragma once

#include "compile/asset.h"
#include "compile/texture/pool.h"
#include "import/sheet/sheet.h"

typedef struct SpriteColours {
    Palette palette; /* Entry 0 is the hole. */
    guint bank_size, first;
    guint first_tint, tint_count;
    guint8 nearest[1 << 15]; /* The entry for each 15-bit colour that the sheet has. */
} SpriteColours;

extern const OptionSpec colour_options[];

/* First makes each of the sheet's pixels opaque or a hole. Free the result with g_free. */
SpriteColours *colours_place(AssetBuild *build, Sheet *sheet, GError **error);

/* The DN_MODE_BANK_ value. */
guint colours_mode(const SpriteColours *colours);
