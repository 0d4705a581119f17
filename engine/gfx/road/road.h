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
    DnRoadDesc desc;
    uint32_t edition;
};

/* Makes the road again if assets have been replaced. If that fails, it is left empty. */
void dn_road_refresh(const DnRoad *road);
