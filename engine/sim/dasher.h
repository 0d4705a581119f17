/* What the dasher's controls and its movement share. */
#pragma once

#include <dn/dasher.h>

#define DN_DASHER_UPRIGHT ((DnVec2){ 0, -DN_FIXED_ONE })
#define DN_DASHER_LEAST_RISE DN_FIX(0.17) /* The cosine of the steepest ground to land on. */

/* Along the ground, where a positive speed leads. */
DN_INLINE DnVec2 dn_dasher_way(const DnDasher *dasher)
{
    return (DnVec2){ -dasher->up.y, dasher->up.x };
}

DN_INLINE void dn_dasher_leave_ground(DnDasher *dasher)
{
    dasher->on_ground = false;
    dasher->up = DN_DASHER_UPRIGHT;
}

/* Holds it to the speed limit; on the ground, makes the velocity follow from the speed. */
void dn_dasher_limit(DnDasher *dasher);

/* Moves it by its velocity, against the terrain's edges, springs and switches. */
void dn_dasher_move(DnDasher *dasher, const DnTerrain *terrain, DnFixed seconds);
