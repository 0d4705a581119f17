/*
 * dn/dasher.h: a 2D hero with momentum, who runs on a terrain's slopes, walls, ceilings and loops,
 * rolls and jumps, and sets off its springs and layer switches. No hardware: it gives the same bits
 * on a PC.
 */
#pragma once

#include <dn/pad.h>
#include <dn/terrain.h>

/** Speeds are pixels a second, and the rest pixels a second squared, unless they say otherwise. */
typedef struct DnDasherTuning {
    DnFixed top_speed;   /* Of running. Slopes and springs give more, */
    DnFixed speed_limit; /* up to this along each axis, which is at most 16,000. */
    DnFixed acceleration;
    DnFixed braking;  /* Pushing against the motion. */
    DnFixed friction; /* Pushing neither way. */
    DnFixed rolling_friction;
    DnFixed air_control;
    DnFixed gravity;
    DnFixed slope_pull;   /* Gravity along the ground, on foot */
    DnFixed rolling_pull; /* and when rolling downhill. */
    DnFixed jump_speed;   /* Away from the ground. */
    DnFixed hop_speed;    /* What is left of that once the button is let go. */
    DnFixed cling_speed;  /* Any slower, and it slips on steep ground and drops off walls. */
    DnFixed jump_grace;   /* Seconds that a jump may come before landing, or after a ledge. */
} DnDasherTuning;

/** Tuned for a radius of 14 pixels. Copy it and change what you like. */
extern const DnDasherTuning dn_dasher_tuning;

#define DN_DASHER_RADIUS DN_FIX(14)

typedef struct DnDasherInput {
    DnFixed x;       /* -1 to 1, as in DnPad. */
    bool jump, roll; /* Whether the buttons are held. */
} DnDasherInput;

/** Left and right run, down rolls, and A, B or C jumps. */
DN_INLINE DnDasherInput dn_dasher_input(const DnPad *pad)
{
    return (DnDasherInput){ pad->x, (pad->held & (DN_BUTTON_A | DN_BUTTON_B | DN_BUTTON_C)) != 0,
                            (pad->held & DN_BUTTON_DOWN) != 0 };
}

/** Bits of DnDasher.events. */
enum {
    DN_DASHER_JUMPED = 1,
    DN_DASHER_LANDED = 2,
    DN_DASHER_BUMPED = 4, /* A wall or a ceiling stopped it. */
    DN_DASHER_BRAKED = 8,
    DN_DASHER_ROLLED = 16, /* It curled up. */
    DN_DASHER_SPRUNG = 32,
    DN_DASHER_FELL = 64, /* It is below the level. The level's sides are walls; its top is open. */
};

/** To put it somewhere else, make it again. */
typedef struct DnDasher {
    const DnDasherTuning *tuning; /* Retained; may be changed between steps. */
    DnVec2 position, previous;    /* Of the centre: now, and before the last step. */
    DnFixed radius;
    DnVec2 velocity;
    DnFixed speed; /* On the ground, along it: positive is rightwards on a floor. */
    DnVec2 up;     /* Length 1. In the air, (0, -1). */
    DnAngle angle; /* For drawing: clockwise from upright, and eased. */
    bool on_ground, facing_left;
    bool rolling;    /* On the ground, or in a jump. */
    uint8_t layer;   /* DnTerrainLayer. */
    uint8_t events;  /* Of the last step. */
    uint16_t spring; /* With DN_DASHER_SPRUNG: which object. */

    /* The rest is private. */
    DnFixed ledge_grace, press_grace, stick_lock;
    bool jump_held, rising;
} DnDasher;

/** A circle of `radius`, 4 to 32 pixels, that rests on `feet`: on layer A, with the usual tuning.
 */
DnDasher dn_dasher_make(DnVec2 feet, DnFixed radius);

/** Takes one step of `seconds`, which is at most 1/4. It passes through no edge, at any speed. */
void dn_dasher_step(DnDasher *dasher, const DnTerrain *terrain, DnDasherInput input,
                    DnFixed seconds);

/**
 * For boosts, bounces and knocks: sets the velocity, and ignores left and right for `lock` seconds.
 * It leaves the ground if the velocity does.
 */
void dn_dasher_launch(DnDasher *dasher, DnVec2 velocity, DnFixed lock);

/** The centre, `blend` of the way through the last step. */
DN_INLINE DnVec2 dn_dasher_centre(const DnDasher *dasher, DnFixed blend)
{
    return dn_vec2_lerp(dasher->previous, dasher->position, blend);
}
