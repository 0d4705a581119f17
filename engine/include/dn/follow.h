/* dn/follow.h: a camera that follows a hero. No hardware: it gives the same bits on a PC. */
#pragma once

#include <dn/sprinter.h>
#include <dn/view.h>

/** Metres. Zero means the default. */
typedef struct DnFollowDesc {
    DnFixed distance;  /* Behind the hero. 0: 5. */
    DnFixed height;    /* Above its centre. 0: 2. */
    DnFixed clearance; /* From every surface; keep it under the hero's radius. 0: 0.3. */
    DnFixed turning;   /* Turns a second, by hand. 0: 0.4. */
} DnFollowDesc;

/** What it follows. */
typedef struct DnFollowTarget {
    DnVec3 centre;
    DnAngle heading;
    DnFixed speed; /* Metres a second: the faster, the sooner the camera comes round behind. */
    DnVec3 up;     /* Zero means +y. In a loop, or up a wall, the camera watches from the side. */
} DnFollowTarget;

/** To cut to somewhere else, make it again. */
typedef struct DnFollow {
    DnFollowDesc desc;
    DnAngle yaw; /* Where up on the stick leads. Watching from the side does not change it. */

    /* The rest is private. */
    DnVec3 lean, eye, last_eye, focus, last_focus;
    DnFixed level, extent, rest;
    int32_t swing, swing_goal;
} DnFollow;

DnFollowTarget dn_follow_sprinter(const DnSprinter *sprinter);

/** `desc` may be NULL. */
DnFollow dn_follow_make(const DnFollowDesc *desc, const DnWorld *world, DnFollowTarget target);

/**
 * Call it after the hero's step. `turn`, from -1 to 1, turns the view to the right by hand. While
 * the target's centre has the clearance, so has the eye, and nothing solid is between them.
 */
void dn_follow_step(DnFollow *follow, const DnWorld *world, DnFollowTarget target, DnFixed turn,
                    DnFixed seconds);

/** In place of a step: it stays where it is, as when the hero falls to its end. */
void dn_follow_hold(DnFollow *follow);

/** Sets a camera's position, yaw and pitch, `blend` of the way through the last step. */
void dn_follow_aim(const DnFollow *follow, DnFixed blend, DnCamera *camera);
