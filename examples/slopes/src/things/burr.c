/* Bobs up and down by its `range`. Only a boost breaks it. */
#include "play.h"

#define RANGE DN_FIX(36)
#define PACE DN_DEGREES(2) /* A step. */

static void start(Play *play, Thing *burr)
{
    burr->velocity.y = dn_terrain_entity_number(play->terrain, burr->object, "range", RANGE);
}

static void step(Play *play, Thing *burr, uint32_t events)
{
    (void)play, (void)events;
    burr->phase += PACE;
    burr->position.y = burr->home.y + dn_fixed_mul(burr->velocity.y, dn_sin(burr->phase));
}

static void touch(Play *play, Thing *burr)
{
    if (play->hero.boosting)
        hero_fight(play, burr);
    else
        hero_hurt(play, burr->position);
}

const Kind burr_kind = { "burr", ASSET_BURR, start, step, touch };
