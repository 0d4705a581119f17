/* Polygon surgery that cutting and merging share. */
#pragma once

#include "compile/surface/surface.h"

/*
 * Splits along the line where `heights`, one for each corner, pass through 0, and returns
 * SIDE_BOTH. A polygon that does not cross it is not appended anywhere. Overwrites `heights`.
 */
Side polygon_split_by_heights(const Polygon *polygon, float *heights, float epsilon, GArray *above,
                              GArray *below);

/* The sine of the left turn at `b`, seen from the front. */
float corner_turn(const Corner *a, const Corner *b, const Corner *c, Vec3 normal);

/* Turns smaller than this are straight. */
#define STRAIGHT_TURN 2e-3F

bool colours_match(Rgba a, Rgba b);
bool normals_match(Vec3 a, Vec3 b);

/* How much like a square or circle it is: 1 for a square, near 0 for a sliver. */
float corners_fatness(const Corner *corners, guint count);
