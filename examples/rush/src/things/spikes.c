/* With a `period`, they are out for half of it. */
#include "thing.h"

#define SPIKES_SNAP 6 /* How much quicker than a sine they move. */
#define SPIKES_SUNK DN_FIX(0.85)

static DnResult spikes_start(DnActor *actor)
{
    thing_stand(actor, LOOK_SPIKES);
    sway_start(actor, 0);
    thing_of(actor)->value = thing_number(actor, "period", 0) > 0;
    return DN_OK;
}

static void spikes_step(DnActor *actor)
{
    Thing *thing = thing_of(actor);
    if (thing->value)
        thing->squash =
            dn_clamp(dn_sin(sway_angle(actor, game_of(actor)->step)) * SPIKES_SNAP, 0, SPIKES_SUNK);
}

static void spikes_touch(DnActor *actor, int player, bool entered)
{
    if (thing_of(actor)->squash < DN_FIXED_HALF)
        hazard_touch(actor, player, entered);
}

const DnBehaviour spikes = { "spikes",
                             { DN_FIX(0.65), DN_FIX(0.25), DN_FIX(0.65) },
                             DN_FIX(1.7),
                             .state_size = sizeof(Swayer),
                             .start = spikes_start,
                             .step = spikes_step,
                             .touch = spikes_touch,
                             .draw = thing_draw };
