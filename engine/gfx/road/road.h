#pragma once

#include "sim/side/road_tiles.h"

#include <dn/road.h>

typedef struct DnRoadPicture {
    const DnTexture *frames; /* NULL if there is none. */
    int count;
    int width, height;
} DnRoadPicture;

struct DnRoad {
    DnRoadPicture top, edge, fill;
    const DnRoadTile *tiles;
    int tile_count;
    DnFixed back, front;
    DnFixed widest; /* No tile spans more along x. */
    int horizon;
};
