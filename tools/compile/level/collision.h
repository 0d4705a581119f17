/* A level's solid faces, simplified, as format/collision.h. */
#pragma once

#include "compile/level/source.h"

/* Positions are `origin` plus 16-bit multiples of `unit`, in metres. */
typedef struct Lattice {
    Vec3 origin;
    float unit;
} Lattice;

#define MOST_SURFACES 255

/* Of every face that is drawn or solid. */
Box level_bounds(const LevelSource *source);

/*
 * Moves surfaces as little as it can to stay within `budget` bytes, and sets `*moved` to how far,
 * in metres. NULL if it cannot. `surfaces` are phrases to look for in names, ending with NULL; or
 * NULL.
 */
GByteArray *collision_compile(const LevelSource *source, const char *const *surfaces,
                              Lattice lattice, gsize budget, float *moved);

static inline int lattice_step(Lattice lattice, float metres, int axis)
{
    long units = lroundf((metres - lattice.origin.axis[axis]) / lattice.unit);
    return (int)CLAMP(units, -G_MAXINT16, G_MAXINT16);
}
