/*
 * dn/mover.h: an upright box that walks and falls on a DnGround2: an enemy, a dropped prize, or the
 * body of a DnFighter. It passes through nothing solid at any speed. No hardware.
 */
#pragma once

#include <dn/ground.h>

/** Pixels, and pixels a second. Zero means the default. */
typedef struct DnMoverDesc {
    DnFixed half_width;  /* 0: 8. */
    DnFixed height;      /* 0: 64. */
    DnFixed step_height; /* What it walks up and down without leaving the ground. 0: 8. */
    DnFixed gravity;     /* A second squared. 0: 1,500. */
    DnFixed fall_speed;  /* The most. 0: 540. */
} DnMoverDesc;

typedef struct DnMover {
    DnVec2 position; /* The middle of the box's bottom. Use dn_mover_place() to change it. */
    DnVec2 velocity; /* Yours to set. Upward, it leaves the ground. What is blocked becomes 0. */
    DnVec2 feet, last_feet;    /* Where to draw it: on a slope, a little below `position`. */
    const DnGroundPath *floor; /* What it stands on; NULL in the air. */
    bool landed, hit_wall, hit_ceiling; /* In the last step. */
    DnMoverDesc shape;
    uint32_t edition; /* Private. */
} DnMover;

/** `desc` may be NULL. `feet` are as for dn_mover_place(). */
DnMover dn_mover_make(const DnMoverDesc *desc, const DnGround2 *ground, DnVec2 feet);

/** Puts it somewhere at rest. Within half its height of a floor, above or below, it stands there.
 */
void dn_mover_place(DnMover *mover, const DnGround2 *ground, DnVec2 feet);

/** Takes one step of `seconds`. */
void dn_mover_step(DnMover *mover, const DnGround2 *ground, DnFixed seconds);

/** Changes its height, keeping its feet still. False, and no change, if there is no headroom. */
bool dn_mover_resize(DnMover *mover, const DnGround2 *ground, DnFixed height);

/** Lets it fall through the ledge that it stands on. False if it stands on anything else. */
bool dn_mover_drop(DnMover *mover, const DnGround2 *ground);

/** Whether there is a floor to walk onto, `ahead` pixels to its right or, if negative, left. */
bool dn_mover_has_footing(const DnMover *mover, const DnGround2 *ground, DnFixed ahead);

DN_INLINE DnRect dn_mover_box(const DnMover *mover)
{
    DnVec2 at = mover->position;
    return (DnRect){ { at.x - mover->shape.half_width, at.y - mover->shape.height },
                     { at.x + mover->shape.half_width, at.y } };
}
