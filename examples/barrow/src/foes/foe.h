/* What all foes share: a body, a sheet, energy, and a state machine that each kind fills in. */
#pragma once

#include "../game.h"

typedef struct FoeKind {
    DnAssetId sheet, death_sound;
    DnMoverDesc body;
    bool flies; /* It moves by its velocity alone, until it dies. */
    int energy, score;
    int damage;      /* Of its sheet's attack box; 0 if it has none. */
    int body_damage; /* Of touching it. */
    int shadow;      /* Half its width. */
    int swing_event; /* A mask. */
    DnFixed recoil;  /* The speed at which a blow sends it back. */
    const DnState *first, *dying;
    /* Returns the state that a blow puts it in, or NULL. It may lessen the blow's damage. */
    const DnState *(*on_blow)(DnActor *actor, Blow *blow);
} FoeKind;

typedef struct Foe {
    const FoeKind *kind;
    DnMachine mind;
    DnSequencer look;
    DnMover mover;
    uint32_t events; /* The sequencer's, in this step. */
    DnFixed flash_left;
    int energy;
    int facing;
    int count; /* For the kind's own use. */
    uint16_t last_stroke;
} Foe;

extern const DnBehaviour wight, hexer, gloomwing, king;
extern const DnProjectileKind hex_bolt;

DnActorId wight_raise(Game *game, DnVec2 near);
void king_wake(Game *game);

DnResult foe_start(DnActor *actor, const FoeKind *kind);
void foe_step(DnActor *actor);
void foe_draw(const DnActor *actor, DnCanvas *canvas, DnVec2 centre);

#define FOE_BEHAVIOUR(type, start_function, radius)                                                \
    {                                                                                              \
        type, { DN_FIX(8), DN_FIX(32), 0 }, radius, sizeof(Foe),                                   \
            .start = (start_function), .step = foe_step, .draw2 = foe_draw, .order = ORDER_FOE     \
    }

static inline Foe *foe_of(const DnActor *actor)
{
    return actor->state;
}

/* From its feet to the hero's. */
DnVec2 foe_to_hero(const DnActor *actor);

/* Turns it to the hero, and returns the distance along x. */
DnFixed foe_face_hero(DnActor *actor);

/* Forwards, or backwards if negative; but never off an edge. */
void foe_walk(DnActor *actor, DnFixed speed);

void foe_play(DnActor *actor, int clip);

/* Sends a projectile from `hand`, which is measured forwards and up from its feet. */
void foe_shoot(DnActor *actor, const DnProjectileKind *kind, DnVec2 hand, DnVec2 velocity);

/* As a state's step: vanishes when its clip has ended. */
const DnState *foe_step_dying(DnActor *actor);
