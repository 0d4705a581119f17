/* What the level's actors share. Each behaviour is one file, named as its entities are. */
#pragma once

#include "../rules/game.h"
#include "../rules/space.h"

typedef enum Look {
    LOOK_NONE,
    /* Meshes. */
    LOOK_BOOSTER,
    LOOK_CRATE,
    LOOK_CRUMBLE,
    LOOK_DOOR,
    LOOK_GOAL,
    LOOK_LIFT,
    LOOK_POSTS,
    LOOK_SPIKES,
    LOOK_SPRING,
    LOOK_SWITCH,
    /* Animated models. */
    LOOK_CRAWLER,
    LOOK_DRONE,
    LOOK_HOPPER,
    /* Pictures. */
    LOOK_LAMP,
    LOOK_MINE,
    LOOK_RELIC,
    LOOK_COUNT,
} Look;

typedef enum Item { ITEM_METAL, ITEM_STAR, ITEM_LIFE, ITEM_GEMS } Item;

/* Every actor's state begins with this. */
typedef struct Thing {
    uint8_t look;
    bool is_target; /* For a homing dash. */
    bool is_lit;
    bool is_gone;   /* For now. */
    uint16_t value; /* A crate's Item, a lamp's colour, or a channel. */
    DnAngle pitch;
    DnFixed squash; /* The share of its height that it has lost. */
    int timer;      /* Steps. */
} Thing;

/* To `move` and back once a `period`, by the clock, so that sleeping changes nothing. */
typedef struct Sway {
    DnVec3 home, move;
    uint32_t rate, phase; /* 2^32 is a period. */
} Sway;

typedef struct Swayer {
    Thing thing;
    Sway sway;
} Swayer;

enum { THING_BYTES = sizeof(Swayer) + 4 };

extern const DnBehaviour booster, checkpoint, crate, crawler, crumble, door, drone, floor_switch,
    goal, hopper, lamp, lift, mine, relic, spikes, spring;

/* Every behaviour's `draw`. It is show/'s to define. */
void thing_draw(const DnActor *actor, DnView *view, const DnMatrix *pose);

static inline Thing *thing_of(const DnActor *actor)
{
    return actor->state;
}

static inline Game *game_of(const DnActor *actor)
{
    return actor->actors->desc.game;
}

/* NULL unless that player's hero is in play. */
Hero *thing_toucher(const DnActor *actor, int player);

/* For one whose entity is at its foot: raises its box to stand there. */
void thing_stand(DnActor *actor, Look look);

/* Its entity's properties. */
DnFixed thing_number(const DnActor *actor, const char *property, DnFixed fallback);
DnVec3 thing_vector(const DnActor *actor, const char *property, DnVec3 fallback);
uint16_t thing_channel(const DnActor *actor);

/* Whether a hero is past the plane of a gate. */
bool thing_is_passed(const DnActor *gate, const Hero *hero);

/* The nearest hero that is within `reach` along each axis, or NULL. */
const Hero *thing_hero_near(const DnActor *actor, DnFixed reach);

/* These are for a Swayer. It starts from where the actor is, and `period` is the default. */
void sway_start(DnActor *actor, DnFixed period);
DnAngle sway_angle(const DnActor *actor, int step);

/* A `step` that eases to and fro. */
void sway_step(DnActor *actor);

/* An enemy's `touch`. */
void enemy_touch(DnActor *actor, int player, bool entered);

/* Call it first in an enemy's `step`. A beaten one comes back after `steps`, when nobody is near.
 */
bool enemy_is_alive(DnActor *actor, int steps);
void enemy_face(DnActor *actor, DnAngle yaw);

/* A hazard's `touch`. */
void hazard_touch(DnActor *actor, int player, bool entered);
