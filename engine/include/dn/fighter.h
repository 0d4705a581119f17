/*
 * dn/fighter.h: the hero of a side-scroller, who walks, crouches, blocks, jumps and hangs. It only
 * moves: the game shows each stance with a sequence of its own. No hardware.
 */
#pragma once

#include <dn/mover.h>

/** Pixels, pixels a second and seconds. Zero means the default. */
typedef struct DnFighterDesc {
    DnMoverDesc body;
    DnFixed crouch_height; /* 0: 5/8 of its height. */
    DnFixed reach;         /* From the feet up to the hands, hanging. 0: 5/4 of its height. */
    DnFixed walk_speed;    /* 0: 130. */
    DnFixed crawl_speed;   /* 0: 50. */
    DnFixed hang_speed;    /* 0: 60. */
    DnFixed grip;          /* The change of speed in a second, on the ground. 0: 1,400. */
    DnFixed air_control;   /* The same in the air. 0: 700. */
    DnFixed jump_height;   /* With the button held to the top. 0: 80. */
    DnFixed hop_height;    /* With the shortest tap. 0: a third of that. */
    /* How late after an edge, or early before a landing, a jump still counts. 0: 0.1. */
    DnFixed grace;
} DnFighterDesc;

typedef enum DnStance {
    DN_STANCE_STAND,
    DN_STANCE_WALK,
    DN_STANCE_CROUCH,
    DN_STANCE_CRAWL,
    DN_STANCE_BLOCK,
    DN_STANCE_JUMP, /* Rising. */
    DN_STANCE_FALL,
    DN_STANCE_HANG,
    DN_STANCE_SWING, /* Hand over hand. */
    DN_STANCE_REEL,  /* Knocked back, and out of control. */
    DN_STANCE_COUNT,
} DnStance;

typedef enum DnFighterEvent {
    DN_FIGHTER_JUMPED = 1,
    DN_FIGHTER_LANDED = 2,
    DN_FIGHTER_CAUGHT = 4,  /* A bar. */
    DN_FIGHTER_DROPPED = 8, /* From a bar, or through a ledge. */
} DnFighterEvent;

/** What is held down. */
typedef struct DnFighterInput {
    DnFixed x; /* -1 to 1, as DnPad.x. */
    bool down; /* Crouches. With `jump`, drops from a bar or through a ledge. */
    bool jump;
    bool block;
    bool busy; /* As in a sword stroke: it does not turn, nor walk, crouch, rise or jump. */
} DnFighterInput;

typedef struct DnFighter {
    DnMover mover;
    DnStance stance;
    int8_t facing;  /* 1 is right, -1 left. */
    uint8_t events; /* DnFighterEvent bits, of the last step. */
    DnFighterDesc tuning;

    /* The rest is private. */
    DnFixed jump_speed, hop_speed;
    DnFixed grace_left, wish_left, reel_left, slip_left;
    bool jump_was_held, may_cut_jump;
} DnFighter;

/** `desc` may be NULL. It faces right. */
DnFighter dn_fighter_make(const DnFighterDesc *desc, const DnGround2 *ground, DnVec2 feet);

/** Takes one step of `seconds`. */
void dn_fighter_step(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input,
                     DnFixed seconds);

/** Throws it, off a bar too. It takes no input for `seconds`. */
void dn_fighter_knock(DnFighter *fighter, DnVec2 velocity, DnFixed seconds);

/** Whether it is blocking, and facing a blow that comes from `x`. */
bool dn_fighter_blocks(const DnFighter *fighter, DnFixed x);

/** Also true while it reels under a low ceiling. */
bool dn_fighter_is_low(const DnFighter *fighter);
