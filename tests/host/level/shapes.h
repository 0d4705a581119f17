/* Plain geometry for tests of the level compiler. All of it uses material 0. */
#pragma once

#include "compile/level/quads.h"

/* One plain material, and a second for baked quads. */
GArray *shapes_materials(void);

void shapes_add_quad(GArray *quads, Vec3 a, Vec3 b, Vec3 c, Vec3 d);
void shapes_add_box(GArray *quads, Box box);

/* Rolling hills of `side` x `side` quads, each `step` metres wide. */
void shapes_add_hills(GArray *quads, int side, float step);

/* `count` boxes of up to 3 m within `span` of the origin. They may pass through each other. */
void shapes_add_boxes(GArray *quads, GRand *random, int count, float span);

Vec3 shapes_random_point(GRand *random, float span);

/* How far along the ray it meets the quad's front, or INFINITY. */
float shapes_hit(const Quad *quad, Vec3 origin, Vec3 direction);
