/* dn/particles.h: pools of short-lived billboards: sparks, smoke, dust. Master SH-2 only. */
#pragma once

#include <dn/arena.h>
#include <dn/vdp1.h>

typedef struct DnParticles DnParticles;

/** What all of a pool's particles share. Pairs are the values at birth and at death. */
typedef struct DnParticlesDesc {
    uint16_t capacity;       /* 32 bytes each. 0: 256. */
    DnVec3 gravity;          /* Metres per second squared. */
    DnFixed drag;            /* The share of its speed that a particle loses in a second. */
    DnFixed sizes[2];        /* Widths in metres. Both 0: 0.1. */
    uint16_t colours[2];     /* As DnBillboard.colour. The second 0: as the first. */
    const DnTexture *frames; /* Shown in turn over a lifetime, and retained. NULL: round spots. */
    uint16_t frame_count;    /* 0: 1. */
    uint16_t mode;           /* DN_MODE_ bits to add. */
    DnArena *arena;          /* NULL: the scene arena in high RAM. */
} DnParticlesDesc;

/** The pool lives until its arena is emptied. Returns DN_OK, or DN_ERR_NO_RAM and NULL. */
DnResult dn_particles_make(const DnParticlesDesc *desc, DnParticles **out);

typedef struct DnBurst {
    DnVec3 position;
    DnVec3 velocity;  /* Metres per second. */
    DnFixed spread;   /* Each adds a random velocity of up to this; the same in every run. */
    DnFixed lifetime; /* Seconds. Each lives from three quarters of it to all of it. 0: 1. */
    uint16_t count;   /* 0: 1. */
} DnBurst;

/** In a full pool the new take the place of the oldest. */
void dn_particles_emit(DnParticles *particles, const DnBurst *burst);

/** Moves and ages them. Call it once a frame with dn_frame_seconds, before drawing. */
void dn_particles_advance(DnParticles *particles, DnFixed seconds);

int dn_particles_alive(const DnParticles *particles);

/** Sorts them among the view's meshes. Leave the pool alone until dn_frame_end has returned. */
void dn_particles_draw(DnView *view, const DnParticles *particles);
