/* Walking a collision mesh's tree. */
#pragma once

#include "sim/triangle.h"

/* The triangle is not yet finished. */
typedef void (*DnTriangleVisitor)(DnTriangle *triangle, void *data);

/* Calls `visit` for at least the triangles within `margin` of the box with corners `a` and `b`. */
void dn_collision_visit(const DnCollision *world, DnVec3 a, DnVec3 b, DnFixed margin,
                        DnTriangleVisitor visit, void *data);

/* As dn_triangle_nearer(), for the endless floor. */
bool dn_collision_ground_nearer(const DnCollision *world, DnVec3 point, DnHit *best);
