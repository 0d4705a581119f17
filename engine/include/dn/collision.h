/*
 * dn/collision.h: asking what is solid. No hardware: it gives the same bits on a PC.
 *
 * Get a DnCollision from dn_level_collision(). Faces are solid from both sides. Every call divides.
 */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

typedef struct DnCollision DnCollision;

/** Spheres are kept to these radii, in metres. */
#define DN_LEAST_RADIUS DN_FIX(0.05)
#define DN_MOST_RADIUS DN_FIX(16)

typedef struct DnHit {
    DnVec3 point;     /* On the surface. */
    DnVec3 normal;    /* Length 1, towards where the question came from. */
    DnFixed distance; /* From there to `point`. */
} DnHit;

/** Finds the first surface between two points that are under 4 km apart. `hit` may be NULL. */
bool dn_collision_ray(const DnCollision *world, DnVec3 from, DnVec3 to, DnHit *hit);

/** Finds the nearest surface that a sphere overlaps. `hit` may be NULL. */
bool dn_collision_overlap(const DnCollision *world, DnVec3 centre, DnFixed radius, DnHit *hit);

typedef struct DnSlide {
    DnVec3 centre; /* Where it ended. */
    bool touched;
    DnVec3 normal; /* Of the last surface that it touched. */
} DnSlide;

/**
 * Moves a sphere, sliding it along whatever it meets. A sphere that starts clear never ends inside
 * or beyond a surface, however far it moves; one that starts overlapping is eased out. The time
 * that it takes grows with the move's length in radii.
 */
DnSlide dn_collision_slide(const DnCollision *world, DnVec3 centre, DnFixed radius, DnVec3 move);
