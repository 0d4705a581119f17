/* Endless floors: a tiling picture on VDP2's rotating plane. A scene can hold one. */
#pragma once

#include "compile/asset.h"
#include "import/image.h"

/* Lengths are the console's metres; a Vec2 is along x and z. */
typedef struct FloorDesc {
    const Image *picture; /* Any size; its right is +x and its bottom +z. */
    float height;
    Vec2 size;      /* Of one repeat; not 0. Negative mirrors the picture. */
    Vec2 origin;    /* Where a repeat has its top left corner. */
    Vec2 flow;      /* Metres a second, for water. */
    float distance; /* Where the haze is complete. Kept between 12 and 900 repeats. */
} FloorDesc;

/* floor-height, floor-size, floor-flow, floor-distance. */
extern const OptionSpec floor_options[];

/* All but the picture. */
FloorDesc floor_desc_from_options(const Options *options);

/*
 * Reserves and uploads VDP2's banks A0 and A1 and 256 colours, and appends a DnFloor to `out`,
 * whose length must be a multiple of 4.
 */
gboolean floor_compile(AssetBuild *build, const FloorDesc *desc, GByteArray *out, GError **error);
