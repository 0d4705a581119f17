/* One step of building the kd tree: choosing a plane and sharing the quads between its sides. */
#pragma once

#include "compile/level/quads.h"

typedef struct Partition {
    int axis;
    float split;
    GArray *sides[2]; /* New arrays, below and above the plane. Each is shorter than the whole. */
} Partition;

/*
 * Drawing the far side first is right from everywhere. A quad that crosses the plane is cut only if
 * it would otherwise be drawn in the wrong order. Needs at least two quads.
 */
Partition quads_partition(const GArray *quads, const GArray *materials);
