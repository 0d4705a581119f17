/* A moving box, at any `time` in its last move: from 0 to DN_FIXED_ONE, which is now. */
#pragma once

#include <dn/world.h>

/* Between its own space and the world's. */
DnVec3 dn_solid_to_local(const DnSolid *solid, DnFixed time, DnVec3 point);
DnVec3 dn_solid_to_world(const DnSolid *solid, DnFixed time, DnVec3 local);

/* At least as far as any of its points went. */
DnFixed dn_solid_travel(const DnSolid *solid);

/* As dn_triangle_nearer() and dn_triangle_in_way(). */
bool dn_solid_nearer(const DnSolid *solid, DnFixed time, DnVec3 point, DnHit *best);
bool dn_solid_in_way(const DnSolid *solid, DnVec3 from, DnVec3 direction, DnHit *best);
