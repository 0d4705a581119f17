/* One of a level's three secrets. */
#include "thing.h"

static DnResult relic_start(DnActor *actor)
{
    thing_of(actor)->look = LOOK_RELIC;
    return DN_OK;
}

static void relic_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    Hero *hero = thing_toucher(actor, player);
    if (!hero)
        return;
    game_of(actor)->relics++;
    hero_add_charge(hero, DN_FIXED_ONE);
    game_cue(game_of(actor), CUE_RELIC, hero, actor->position);
    dn_actor_remove(actor);
}

const DnBehaviour relic = { "relic",
                            { DN_FIX(0.6), DN_FIX(0.6), DN_FIX(0.6) },
                            .state_size = sizeof(Thing),
                            .start = relic_start,
                            .touch = relic_touch,
                            .draw = thing_draw };
