/*
 * dn/collision.h: asking what is solid. No hardware: it gives the same bits on a PC.
 *
 * Get a DnCollision from dn_level_collision(). Faces are solid from both sides. Every call divides.
 * dn/world.h adds moving solids, and spheres that slide.
 */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

typedef struct DnCollision DnCollision;
typedef struct DnSolid DnSolid;

/** Spheres are kept to these radii, in metres. */
#define DN_LEAST_RADIUS DN_FIX(0.05)
#define DN_MOST_RADIUS DN_FIX(16)

typedef struct DnHit {
    DnVec3 point;         /* On the surface. */
    DnVec3 normal;        /* Length 1, towards where the question came from. */
    DnFixed distance;     /* From there to `point`. */
    uint8_t surface;      /* A LEVEL_SURFACE_NAME of assets.h, or 0. */
    bool on_edge;         /* A sphere met an edge or a corner, so `normal` is no face's. */
    const DnSolid *solid; /* NULL: the level. */
} DnHit;

/** Finds the first surface between two points that are under 4 km apart. `hit` may be NULL. */
bool dn_collision_ray(const DnCollision *world, DnVec3 from, DnVec3 to, DnHit *hit);

/** Finds the nearest surface that a sphere overlaps. `hit` may be NULL. */
bool dn_collision_overlap(const DnCollision *world, DnVec3 centre, DnFixed radius, DnHit *hit);
