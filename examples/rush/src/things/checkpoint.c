/* A gate to come back to. Players who play together share it. */
#include "thing.h"

static DnResult checkpoint_start(DnActor *actor)
{
    thing_stand(actor, LOOK_POSTS);
    return DN_OK;
}

/* Thing.value has a bit for each player who has it. */
static void checkpoint_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    Thing *thing = thing_of(actor);
    Game *game = game_of(actor);
    const Hero *hero = thing_toucher(actor, player);
    if (!hero || (thing->value & 1 << player) || !thing_is_passed(actor, hero))
        return;
    Place here = { raised(actor->position, -actor->half_size.y), actor->yaw };
    for (int i = 0; i < game->hero_count; i++) {
        if (i == player || game->mode == MODE_TOGETHER) {
            game->heroes[i].home = here;
            thing->value |= 1 << i;
        }
    }
    thing->is_lit = true;
    game_cue(game, CUE_CHECKPOINT, hero, hero->sprinter.body.centre);
}

const DnBehaviour checkpoint = { "checkpoint",
                                 { DN_FIX(4.5), DN_FIX(3), DN_FIX(4.5) },
                                 DN_FIX(5.5),
                                 .state_size = sizeof(Thing),
                                 .start = checkpoint_start,
                                 .touch = checkpoint_touch,
                                 .draw = thing_draw };
