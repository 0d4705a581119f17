/* One triangle of a collision mesh, in the world's metres. */
#pragma once

#include <dn/collision.h>

typedef struct DnTriangle {
    DnVec3 corners[3];
    DnVec3 normal; /* Length 1, once it is finished. */
    uint8_t surface;
    bool is_finished; /* That costs a root, so it waits until a question needs it. */
} DnTriangle;

/* False if it has no area. */
bool dn_triangle_make(DnTriangle *triangle, const DnVec3 *a, const DnVec3 *b, const DnVec3 *c);

/* Whether its plane meets the line between two points. */
bool dn_triangle_parts(const DnTriangle *triangle, const DnVec3 *a, const DnVec3 *b);

/* Each replaces `*best` if the triangle is nearer than best->distance, and says whether it did. */
bool dn_triangle_nearer(DnTriangle *triangle, DnVec3 point, DnHit *best);
bool dn_triangle_in_way(DnTriangle *triangle, DnVec3 from, DnVec3 direction, DnHit *best);
