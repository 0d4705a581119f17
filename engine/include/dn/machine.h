/*
 * dn/machine.h: small state machines, for the minds of actors in 2D or 3D. No hardware.
 *
 *     static const DnState stalk, strike;
 *     static const DnState *step_stalk(DnActor *actor) { return is_near(actor) ? &strike : NULL; }
 *     static const DnState stalk = { .step = step_stalk };
 *     static const DnState strike = { .enter = raise_sword, .seconds = DN_FIX(0.6), .then = &stalk
 * };
 */
#pragma once

#include <dn/actor.h>

typedef struct DnState DnState;

/** Any member may be zero. */
struct DnState {
    void (*enter)(DnActor *actor);
    const DnState *(*step)(DnActor *actor); /* Returns the state to enter, or NULL to stay. */
    DnFixed seconds;                        /* After so long it enters `then`, if that is set. */
    const DnState *then;
};

/** Keep it in the actor's state. All zero is in no state, and does nothing. */
typedef struct DnMachine {
    const DnState *state;
    DnFixed time; /* Seconds in that state. It stops at 9 hours. */
} DnMachine;

/** Enters `state`, which is retained; afresh if it is there already. */
void dn_machine_enter(DnMachine *machine, DnActor *actor, const DnState *state);

/** Call it from the actor's `step`. A state may remove the actor, and is then the last to run. */
void dn_machine_step(DnMachine *machine, DnActor *actor);
