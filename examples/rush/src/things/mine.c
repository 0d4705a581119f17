/* A spiked ball that swings to `move` and back. Nothing beats it. */
#include "thing.h"

static DnResult mine_start(DnActor *actor)
{
    thing_of(actor)->look = LOOK_MINE;
    sway_start(actor, DN_FIX(3));
    return DN_OK;
}

const DnBehaviour mine = { "mine",
                           { DN_FIX(0.35), DN_FIX(0.35), DN_FIX(0.35) },
                           .state_size = sizeof(Swayer),
                           .start = mine_start,
                           .step = sway_step,
                           .touch = hazard_touch,
                           .draw = thing_draw };
