/* Walking a collision mesh's tree. */
#pragma once

#include "sim/triangle.h"

typedef void (*DnTriangleVisitor)(const DnTriangle *triangle, void *data);

/* Calls `visit` for at least the triangles that come within `reach` of `centre` along every axis.
 */
void dn_collision_visit(const DnCollision *world, DnVec3 centre, DnFixed reach,
                        DnTriangleVisitor visit, void *data);

/* As dn_triangle_nearer(), for the endless floor. */
bool dn_collision_ground_nearer(const DnCollision *world, DnVec3 point, DnHit *best);
