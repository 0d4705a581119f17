/* Cuts paths into the tiles of a road. */
#pragma once

#include <dn/ground.h>

#define DN_ROAD_BOTTOMLESS DN_FIX(DN_GROUND_EXTENT)

typedef enum DnTileSide { DN_TILE_FLOOR, DN_TILE_WALL, DN_TILE_CEILING } DnTileSide;

typedef struct DnRoadTile {
    DnVec2 from, to; /* Going this way, the road's body is on the right. */
    /* How far the face reaches down from each end. Only a tile that runs right has a face. */
    DnFixed from_drop, to_drop;
    DnFixed left;
    uint16_t number; /* Along its path. */
    uint8_t side;    /* DnTileSide. */
} DnRoadTile;

typedef struct DnRoadCut {
    const DnGround2 *ground;
    const char *look;
    DnFixed floor_length, wall_length; /* Tiles are up to half as long again. */
    DnFixed thickness;
} DnRoadCut;

/* Returns how many tiles there are; and unless `tiles` is NULL, fills it, in order of `left`. */
int dn_road_cut(const DnRoadCut *cut, DnRoadTile *tiles);
