/*
 * dn/projectile.h: things thrown and shot in a 2D world. They pass through no solid path and miss
 * no target at any speed. No hardware. Lengths are pixels, and times seconds.
 */
#pragma once

#include <dn/ground.h>

typedef struct DnProjectileKind {
    DnVec2 half_size; /* Of the box that hits targets. Paths stop only its middle. */
    DnFixed gravity;  /* A second squared. */
    DnFixed pull;     /* The same, against the way it was thrown along x: it comes back. */
    DnFixed lifetime; /* 0: 2. */
    DnFixed bounce;   /* The share of its speed that it keeps off a path. 0: a path ends it. */
    bool ghostly;     /* Paths are nothing to it. */
    bool pierces;     /* A hit does not end it; it then hits nothing for a quarter of a second. */
    int16_t damage;   /* For the game. */
    const void *data; /* Likewise: its sprite, say. */
} DnProjectileKind;

typedef enum DnProjectileFate {
    DN_PROJECTILE_FLYING,
    DN_PROJECTILE_EXPIRED,
    DN_PROJECTILE_HIT_PATH,
    DN_PROJECTILE_HIT_TARGET,
} DnProjectileFate;

typedef struct DnProjectile {
    const DnProjectileKind *kind;
    DnVec2 position, last_position, velocity;
    DnFixed age;
    DnFixed harmless_until; /* An age. */
    uint8_t team;           /* The game's number for who threw it. */
    int8_t facing;          /* As thrown: 1 is right, -1 left. */
    uint8_t fate; /* DnProjectileFate. One that has ended stays in the list until the next step. */
} DnProjectile;

/** Start one as `{ array, capacity }`. Draw `items` below `count`, which each step moves about. */
typedef struct DnProjectiles {
    DnProjectile *items;
    int capacity, count;
} DnProjectiles;

/** `kind` is retained. NULL if the list is full. */
DnProjectile *dn_projectile_throw(DnProjectiles *list, const DnProjectileKind *kind, int team,
                                  DnVec2 position, DnVec2 velocity);

/** Forgets those that have ended, and moves the rest. `ground` may be NULL. */
void dn_projectiles_step(DnProjectiles *list, const DnGround2 *ground, DnFixed seconds);

/**
 * A projectile of `team` that met `target` in its last move, or NULL. That counts as its hit, so
 * call again for the next.
 */
DnProjectile *dn_projectiles_hit(DnProjectiles *list, int team, DnRect target);

/** The velocity that carries a projectile over `way` in `seconds`. Divides. */
DnVec2 dn_projectile_lob(const DnProjectileKind *kind, DnVec2 way, DnFixed seconds);
