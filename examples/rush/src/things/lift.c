/* A platform that goes to `move` and back. With a `channel`, it waits for that switch. */
#include "thing.h"

#define LIFT_OVERRUN DN_FIX(0.12) /* Cut from each end of its swing, so that it rests there. */

static DnResult lift_start(DnActor *actor)
{
    thing_of(actor)->look = LOOK_LIFT;
    thing_of(actor)->value = thing_channel(actor);
    actor->position.y -= actor->half_size.y;
    sway_start(actor, DN_FIX(5));
    return DN_OK;
}

static void lift_step(DnActor *actor)
{
    const Swayer *self = actor->state;
    const Game *game = game_of(actor);
    int since = game->switched_at[self->thing.value];
    DnAngle angle = sway_angle(actor, self->thing.value && !since ? 0 : game->step - since);
    DnFixed share = DN_FIXED_HALF - dn_fixed_mul(dn_cos(angle), DN_FIXED_HALF + LIFT_OVERRUN);
    actor->position = moved(self->sway.home, self->sway.move, dn_clamp(share, 0, DN_FIXED_ONE));
}

const DnBehaviour lift = { "lift",
                           { DN_FIX(2), DN_FIX(0.25), DN_FIX(2) },
                           DN_FIX(2.9),
                           .is_solid = true,
                           .state_size = sizeof(Swayer),
                           .start = lift_start,
                           .step = lift_step,
                           .draw = thing_draw };
