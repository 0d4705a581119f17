/* Breaks at a touch, and gives its `item`. */
#include "thing.h"

#include <string.h>

enum { CRATE_GEMS = 10, STAR_STEPS = STEPS(10) };

static DnResult crate_start(DnActor *actor)
{
    static const char *const names[] = { [ITEM_METAL] = "metal", "star", "life" };
    const char *name = dn_level_entity_text(game_of(actor)->level, actor->entity, "item", 0, "");
    Thing *thing = thing_of(actor);
    thing_stand(actor, LOOK_CRATE);
    thing->is_target = true;
    while (thing->value < ITEM_GEMS && strcmp(name, names[thing->value]) != 0)
        thing->value++;
    if (thing->value == ITEM_LIFE && game_of(actor)->mode == MODE_RACE)
        thing->value = ITEM_GEMS;
    return DN_OK;
}

static void crate_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    Game *game = game_of(actor);
    Hero *hero = thing_toucher(actor, player);
    if (!hero)
        return;
    Item item = thing_of(actor)->value;
    if (item == ITEM_METAL)
        hero->is_metal = true;
    else if (item == ITEM_STAR)
        hero->invincible = STAR_STEPS;
    else if (item == ITEM_LIFE)
        game_add_life(game, hero);
    else
        hero_add_gems(hero, game, CRATE_GEMS);
    dash_rebound(hero);
    game_cue(game, CUE_CRATE, hero, actor->position);
    dn_actor_remove(actor);
}

const DnBehaviour crate = { "crate",
                            { DN_FIX(0.5), DN_FIX(0.5), DN_FIX(0.5) },
                            .state_size = sizeof(Thing),
                            .start = crate_start,
                            .touch = crate_touch,
                            .draw = thing_draw };
