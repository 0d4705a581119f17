/* The regions that flattened shapes enclose, found with GEOS. */
#pragma once

#include "terrain/geometry.h"

typedef struct Ring {
    GArray *corners; /* Of Vec2; the first is not repeated. */
    bool is_hole;    /* Of the last ring that is not one. */
} Ring;

/*
 * The Rings of all that is inside one of `shapes`, which are Geometry, and outside `cutter`, which
 * may be NULL. Shapes may cross themselves or have no area. Errors cite `path`.
 */
GArray *regions_find(const GPtrArray *shapes, const Geometry *cutter, const char *path,
                     GError **error);
