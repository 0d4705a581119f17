/* A button in the floor that turns its `channel` on for good. */
#include "thing.h"

static DnResult switch_start(DnActor *actor)
{
    thing_stand(actor, LOOK_SWITCH);
    thing_of(actor)->value = thing_channel(actor);
    return DN_OK;
}

static void switch_touch(DnActor *actor, int player, bool entered)
{
    Thing *thing = thing_of(actor);
    Game *game = game_of(actor);
    if (!entered || thing->is_lit || !thing_toucher(actor, player))
        return;
    thing->is_lit = true;
    thing->squash = DN_FIX(0.6);
    if (thing->value && !game->switched_at[thing->value])
        game->switched_at[thing->value] = game->step;
    game_cue(game, CUE_SWITCH, &game->heroes[player], actor->position);
}

const DnBehaviour floor_switch = { "switch",
                                   { DN_FIX(0.7), DN_FIX(0.2), DN_FIX(0.7) },
                                   .state_size = sizeof(Thing),
                                   .start = switch_start,
                                   .touch = switch_touch,
                                   .draw = thing_draw };
