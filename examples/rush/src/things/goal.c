/* The gate that ends a level. */
#include "thing.h"

static DnResult goal_start(DnActor *actor)
{
    thing_stand(actor, LOOK_GOAL);
    return DN_OK;
}

static void goal_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    Hero *hero = thing_toucher(actor, player);
    if (!hero || !thing_is_passed(actor, hero))
        return;
    hero->state = HERO_FINISHED;
    hero->blinking = 0;
    DnSprinter *sprinter = &hero->sprinter;
    if (!sprinter->on_ground)
        sprinter->velocity = dn_vec3_scale(sprinter->velocity, DN_FIX(0.25));
    game_cue(game_of(actor), CUE_GOAL, hero, sprinter->body.centre);
}

const DnBehaviour goal = { "goal",
                           { DN_FIX(5), DN_FIX(4), DN_FIX(5) },
                           DN_FIX(7),
                           .state_size = sizeof(Thing),
                           .start = goal_start,
                           .touch = goal_touch,
                           .draw = thing_draw };
