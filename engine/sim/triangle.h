/* One triangle of a collision mesh, in the world's metres. */
#pragma once

#include <dn/collision.h>

typedef struct DnTriangle {
    DnVec3 corners[3];
    DnVec3 normal; /* Length 1. */
} DnTriangle;

/* False if it has no area. */
bool dn_triangle_make(DnTriangle *triangle, DnVec3 a, DnVec3 b, DnVec3 c);

/* Each replaces `*best` if the triangle is nearer than best->distance, and says whether it did. */
bool dn_triangle_nearer(const DnTriangle *triangle, DnVec3 point, DnHit *best);
bool dn_triangle_in_way(const DnTriangle *triangle, DnVec3 from, DnVec3 direction, DnHit *best);
