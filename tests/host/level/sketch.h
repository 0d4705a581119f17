/* Small level files, written as a test goes. */
#pragma once

#include "compile/level/light.h"
#include "compile/level/winding.h"

#include <dn/vector.h>

/* An OBJ file's text. */
GString *sketch_new(void);

/* Starts an object. Materials are plain, and any name will do. */
void sketch_object(GString *sketch, const char *name, const char *material);

/* The front is where `across` turns counter-clockwise into `up`. */
void sketch_quad(GString *sketch, Vec3 corner, Vec3 across, Vec3 up);
void sketch_floor(GString *sketch, float half_width, float height);
void sketch_box(GString *sketch, Box box);
void sketch_room(GString *sketch, Box box); /* The same, facing in. */

/* A floor 40 m wide with houses on it, each point of which `place` moves. */
void sketch_village(GString *sketch, const Transform *place);

/* Frees the sketch. `options` may be NULL. */
LevelSource *sketch_load(GString *sketch, const Options *options);

/* Of the level source and its light: pairs of name and value, ending with NULL. */
Options *sketch_options(const char *name, ...) G_GNUC_NULL_TERMINATED;

LevelSource *sketch_load_text(const char *file_name, const char *text, const Options *options,
                              GError **error);
LevelSource *sketch_maze(int side, guint32 seed);
LevelSource *sketch_hills(int side);

/* A level of $DIONE_CORPUS/levels; NULL, with the test marked as skipped, if it is not there. */
LevelSource *sketch_corpus(const char *name);

Vec3 sketch_point_in(GRand *random, Box box);
Vec3 sketch_direction(GRand *random);

static inline DnVec3 to_fixed(Vec3 v)
{
    return (DnVec3){ lrintf(v.x * 65536), lrintf(v.y * 65536), lrintf(v.z * 65536) };
}
