/*
 * dn/sprinter.h: a hero with momentum, who runs up walls and round loops, rolls and jumps. No
 * hardware: it gives the same bits on a PC.
 */
#pragma once

#include <dn/matrix.h>
#include <dn/world.h>

/** Speeds are metres a second, and the rest metres a second squared, unless they say otherwise. */
typedef struct DnSprinterTuning {
    DnFixed top_speed;   /* Of running. Slopes and springs give more, */
    DnFixed speed_limit; /* up to this, which is at most 1,000. */
    DnFixed acceleration;
    DnFixed braking;  /* With the stick pulled back. */
    DnFixed friction; /* With the stick let go. */
    DnFixed grip;     /* Against sliding sideways. Lower it, and friction, for ice. */
    DnFixed rolling_friction;
    DnFixed air_control;
    DnFixed gravity;
    DnFixed jump_speed;   /* Away from the ground. */
    DnFixed hop_speed;    /* What is left of that once the button is let go. */
    DnFixed cling_speed;  /* Any slower, and it falls off ground that is steeper than 50 degrees. */
    DnFixed slow_turning; /* Turns a second, at rest */
    DnFixed fast_turning; /* and from top speed on. */
    DnFixed jump_grace;   /* Seconds that a jump may come before landing, or after a ledge. */
} DnSprinterTuning;

/** Tuned for a radius of half a metre. Copy it and change what you like. */
extern const DnSprinterTuning dn_sprinter_tuning;

typedef struct DnSprinterInput {
    DnFixed x, y;    /* The stick, as in DnPad. */
    DnAngle yaw;     /* Where pushing it up leads: DnFollow.yaw. */
    bool jump, roll; /* Whether the buttons are held. */
} DnSprinterInput;

/** Bits of DnSprinter.events. */
enum {
    DN_SPRINTER_JUMPED = 1,
    DN_SPRINTER_LANDED = 2,
    DN_SPRINTER_BUMPED = 4, /* It touched a wall or a ceiling. */
    DN_SPRINTER_BRAKED = 8,
    DN_SPRINTER_CRUSHED = 16,
};

/** To put it somewhere else, make it again. */
typedef struct DnSprinter {
    DnBody body;
    const DnSprinterTuning *tuning; /* Retained; may be changed between steps. */
    DnVec3 velocity;                /* On a solid, relative to that. */
    DnFixed speed;                  /* The length of `velocity`. */
    DnVec3 up, forward;             /* Length 1. In the air, `up` is +y. */
    DnAngle heading; /* The yaw that `forward` stands for: a loop does not turn it. */
    bool on_ground, rolling;
    uint8_t events;        /* Of the last step. */
    uint8_t surface;       /* What it stands on, or last stood on. */
    const DnSolid *riding; /* Or NULL. */

    /* The rest is private. */
    DnVec3 lean, jump_way, ground_velocity;
    DnFixed lift, ledge_grace, press_grace, stick_lock;
    bool jump_held;
} DnSprinter;

/** A sphere of `radius` metres that rests on `feet`, with the usual tuning. */
DnSprinter dn_sprinter_make(DnVec3 feet, DnAngle heading, DnFixed radius);

/** Takes one step of `seconds`, which is at most 1/4. It passes through nothing, at any speed. */
void dn_sprinter_step(DnSprinter *sprinter, const DnWorld *world, DnSprinterInput input,
                      DnFixed seconds);

/**
 * For springs, boosts and knocks: sets the velocity, and ignores the stick for `lock` seconds. It
 * leaves the ground if the velocity does.
 */
void dn_sprinter_launch(DnSprinter *sprinter, DnVec3 velocity, DnFixed lock);

/** Whether a press would now be a jump: on the ground, or just off it. */
DN_INLINE bool dn_sprinter_can_jump(const DnSprinter *sprinter)
{
    return sprinter->on_ground || sprinter->ledge_grace > 0;
}

/** For a model that stands on its origin and faces -z, `blend` of the way through the last step. It
 * leans smoothly from face to face. */
void dn_sprinter_pose(const DnSprinter *sprinter, DnFixed blend, DnMatrix *out);
