/* A level's solid faces, simplified, as format/collision.h. */
#pragma once

#include "compile/level/source.h"

/* Positions are `origin` plus 16-bit multiples of `unit`, in metres. */
typedef struct Lattice {
    Vec3 origin;
    float unit;
} Lattice;

/* Of every face that is drawn or solid. */
Box level_bounds(const LevelSource *source);

/*
 * Moves surfaces as little as it can to stay within `budget` bytes, and sets `*moved` to how far,
 * in metres. NULL if it cannot.
 */
GByteArray *collision_compile(const LevelSource *source, Lattice lattice, gsize budget,
                              float *moved);

static inline int lattice_step(Lattice lattice, float metres, int axis)
{
    long units = lroundf((metres - lattice.origin.axis[axis]) / lattice.unit);
    return (int)CLAMP(units, -G_MAXINT16, G_MAXINT16);
}
