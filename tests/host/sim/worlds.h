/* Levels as the simulation sees them, without a console. */
#pragma once

#include "host/level/sketch.h"

#include <dn/level.h>
#include <dn/world.h>

#define TICK (DN_FIXED_ONE / 60)

enum { SURFACE_ICE = 1, SURFACE_HOT_COALS };

/* fake_level.c makes it serve as a DnLevel. */
typedef struct DnLevel {
    LevelSource *source;
    GByteArray *bytes;
    DnWorld sim;
} World;

/* Sees the half of a sphere of the camera's `far` that lies towards -z. */
struct DnView {
    DnCamera camera;
};

/* These take over their arguments. */
World world_of(LevelSource *source);
World world_sketched(GString *sketch);

/* With the very bits that a build gives the console, if memory is not short there. */
World world_as_built(const char *path, const Options *options);

void world_clear(World *world);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

/* 24 by 6 by 24 m and closed, with boxes that pass through each other and sheets that lean
 * together. */
World cluttered_room(GRand *random);

DnVec3 clear_point(const World *world, GRand *random, Box box, DnFixed radius);

static inline Vec3 real(DnVec3 v)
{
    return vec3_scale(vec3((float)v.x, (float)v.y, (float)v.z), 1.0F / DN_FIXED_ONE);
}
