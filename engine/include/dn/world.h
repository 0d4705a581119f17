/*
 * dn/world.h: a level together with the solids that move in it. No hardware: it gives the same bits
 * on a PC. In each step, move the solids first and the bodies after.
 */
#pragma once

#include <dn/collision.h>

/** An upright box that moves and turns. dn/actor.h keeps these for you. */
struct DnSolid {
    DnVec3 half_size; /* Metres along its own axes, up to 60. */
    uint8_t surface;  /* What hits on it report. */
    DnSolid *next;    /* In a world's list. */
    /* The rest are set by dn_solid_place() and dn_solid_move(). */
    DnVec3 centre, last_centre;
    DnAngle yaw, last_yaw;
    DnVec3 reach; /* From `centre` along the world's axes, over all of the last move. */
};

/** Puts it somewhere without passing what lies between. Set `half_size` first. */
void dn_solid_place(DnSolid *solid, DnVec3 centre, DnAngle yaw);

/** Call it once a step, even if the solid rests. It turns the shorter way. */
void dn_solid_move(DnSolid *solid, DnVec3 centre, DnAngle yaw);

typedef struct DnWorld {
    const DnCollision *level; /* May be NULL. */
    DnSolid *solids;          /* The first of a list, or NULL. */
} DnWorld;

/** As dn_collision_ray(). A ray that starts inside a solid passes out of it. */
bool dn_world_ray(const DnWorld *world, DnVec3 from, DnVec3 to, DnHit *hit);

/** As dn_collision_overlap(). Inside a solid the distance is negative. */
bool dn_world_overlap(const DnWorld *world, DnVec3 centre, DnFixed radius, DnHit *hit);

typedef struct DnSlide {
    DnVec3 centre; /* Where it ended. */
    bool touched;
    DnVec3 normal; /* Of the last surface that it touched. */
} DnSlide;

/**
 * Moves a sphere, sliding it along whatever it meets. A sphere that starts clear never ends inside
 * or beyond a surface, however far it moves. One that starts in the level is eased out, and one
 * that is trapped in a solid may leave it. The time taken grows with the move's length in radii.
 */
DnSlide dn_world_slide(const DnWorld *world, DnVec3 centre, DnFixed radius, DnVec3 move);

typedef struct DnPush {
    DnVec3 centre;  /* Where it ended. */
    DnVec3 carried; /* How far the solid that it rides moved under it. */
    DnAngle turned; /* And how far that turned. */
    bool crushed;   /* There was no room: it ends in a solid or behind one, never in the level. */
} DnPush;

/**
 * Lets the solids' last moves push a sphere, however fast they were, and carries it with `riding`,
 * which may be NULL or gone from the world. Call it once a step, before the sphere's own move; the
 * walker and the sprinter do so themselves.
 */
DnPush dn_world_push(const DnWorld *world, DnVec3 centre, DnFixed radius, const DnSolid *riding);

/** A sphere, and where it was a step ago. */
typedef struct DnBody {
    DnVec3 centre, last_centre;
    DnFixed radius;
    DnFixed stretch; /* Added to the radius up and down, for one who is tall. */
} DnBody;
