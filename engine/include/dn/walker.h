/* dn/walker.h: someone on foot. No hardware: it gives the same bits on a PC. */
#pragma once

#include <dn/world.h>

/** Metres, and metres a second. Zero means the default. */
typedef struct DnWalkerDesc {
    DnVec3 position;     /* Of the feet. */
    DnFixed height;      /* 0: 1.8. */
    DnFixed radius;      /* 0: 0.35. */
    DnFixed step_height; /* What it walks up without a jump. 0: 0.45. */
    DnFixed jump_height; /* 0: 1.2. */
    DnFixed gravity;     /* A second squared. 0: 20. */
} DnWalkerDesc;

typedef struct DnWalker {
    DnVec3 position; /* Of the feet. */
    DnFixed rise;    /* Metres a second; negative while falling. */
    bool on_ground;  /* It stands on slopes of up to 50 degrees, and slides down steeper ones. */
    bool crushed;    /* A solid pressed it against something in this step. */
    uint8_t surface; /* What it stands on, or last stood on. */
    const DnSolid *riding; /* Or NULL. */
    DnWalkerDesc shape;
} DnWalker;

DnWalker dn_walker_make(const DnWalkerDesc *desc);

/** Takes one step of `seconds`, at `velocity` (whose y is ignored). It jumps only from the ground.
 */
void dn_walker_step(DnWalker *walker, const DnWorld *world, DnVec3 velocity, bool jump,
                    DnFixed seconds);
