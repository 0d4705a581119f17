/* Chooses the places that show most of a level, and a round walk through them. */
#pragma once

#include "compile/level/source.h"

/*
 * Returns the eye positions (Vec3) of a closed walk of about `longest` metres at most, with nothing
 * in the way between neighbours. Empty if there is nowhere to walk.
 */
GArray *route_plan(const LevelSource *source, float longest);

/* What a ray's hit is worth looking at, from 0 to 1: things more than floors, small faces more. */
float route_interest(const Rays *rays, const RayHit *hit);
