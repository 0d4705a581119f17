/*
 * A sphere moves in strides shorter than its radius, and is pushed clear after each. Two places
 * that are both clear, and that close, cannot have a surface between them: so nothing tunnels.
 */
#pragma once

#include "sim/triangle.h"

#include <dn/world.h>

enum { DN_MOST_NEARBY = 32, DN_MOST_CONTACTS = 6 };

/* How deep a sphere may rest in a surface; it keeps rounding from looking like a collision. */
#define DN_SLOP DN_FIX(0.002)

typedef struct DnSweep {
    const DnWorld *world;
    DnVec3 centre;
    DnFixed radius;
    DnFixed time;    /* In the solids' moves. */
    bool is_trapped; /* The solids that overlap it at `trap` do not count. */
    DnVec3 trap;

    int contact_count; /* What the last stride touched. */
    DnHit contacts[DN_MOST_CONTACTS];

    /* The triangles in a box, kept because walking the tree for each question would cost more. */
    DnVec3 ahead; /* Where the next box should reach. */
    DnVec3 box_centre, box_reach;
    int count; /* May pass DN_MOST_NEARBY, and then they are not all kept. */
    DnTriangle triangles[DN_MOST_NEARBY];
} DnSweep;

/* Returns into how many strides `move` must be cut. */
int dn_sweep_begin(DnSweep *sweep, const DnWorld *world, DnVec3 centre, DnFixed radius,
                   DnVec3 move);

/* As dn_world_overlap(), for a point near the sphere. */
bool dn_sweep_overlap(DnSweep *sweep, const DnVec3 *point, DnFixed radius, DnHit *hit);

/* Moves by `*stride`, which it turns along what it meets. Stays put, and says so, if it is wedged.
 */
bool dn_sweep_try(DnSweep *sweep, DnVec3 *stride);

/* The same, but a sphere that is wedged because it began inside something works its way out. */
bool dn_sweep_stride(DnSweep *sweep, DnVec3 *stride);
