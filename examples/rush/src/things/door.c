/* Sinks into the ground once its `channel` is on. */
#include "thing.h"

enum { SINKING_STEPS = STEPS(0.5) };

static DnResult door_start(DnActor *actor)
{
    thing_stand(actor, LOOK_DOOR);
    thing_of(actor)->value = thing_channel(actor);
    return DN_OK;
}

/* It shrinks instead of moving down, since what is below the ground would show through it. */
static void door_step(DnActor *actor)
{
    Thing *thing = thing_of(actor);
    Game *game = game_of(actor);
    if (!game->switched_at[thing->value])
        return;
    if (thing->timer++ == 0)
        game_cue(game, CUE_DOOR, NULL, actor->position);
    thing->squash = thing->timer * (DN_FIXED_ONE / SINKING_STEPS);
    actor->half_size.y -= door.half_size.y / SINKING_STEPS;
    actor->position.y -= door.half_size.y / SINKING_STEPS;
    if (thing->timer == SINKING_STEPS - 1)
        dn_actor_remove(actor);
}

const DnBehaviour door = { "door",
                           { DN_FIX(2), DN_FIX(1.5), DN_FIX(0.25) },
                           DN_FIX(2.6),
                           .is_solid = true,
                           .state_size = sizeof(Thing),
                           .start = door_start,
                           .step = door_step,
                           .draw = thing_draw };
