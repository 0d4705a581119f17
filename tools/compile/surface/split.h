/* Polygon surgery that cutting and merging share. */
#pragma once

#include "compile/surface/surface.h"

/* polygon_split() along the line where `heights`, one for each corner, pass through exactly 0. */
void polygon_split_at_zero(const Polygon *polygon, const float *heights, GArray *above,
                           GArray *below);

/* The sine of the left turn at `b`, seen from the front. */
float corner_turn(const Corner *a, const Corner *b, const Corner *c, Vec3 normal);

/* Turns smaller than this are straight. */
#define STRAIGHT_TURN 2e-3F

bool colours_match(Rgba a, Rgba b);
bool normals_match(Vec3 a, Vec3 b);

/* How much like a square or circle it is: 1 for a square, near 0 for a sliver. */
float corners_fatness(const Corner *corners, guint count);
