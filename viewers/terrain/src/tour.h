/* A point that goes to and fro through a terrain, keeping near its edges. */
#pragma once

#include <dn/terrain.h>

typedef struct Tour {
    DnVec2 focus;
    DnVec2 velocity; /* Pixels a step. */
    bool straight;   /* It ignores the edges, and bounces off the level's top and bottom. */
} Tour;

void tour_step(Tour *tour, const DnTerrain *terrain);
