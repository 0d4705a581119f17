/* Rollers in the floor, which throw the hero to the right at their `speed`. */
#include "play.h"

#define SPEED DN_FIX(680)

static void touch(Play *play, Thing *booster)
{
    const DnDasher *dasher = &play->hero.dasher;
    DnFixed speed = dn_terrain_entity_number(play->terrain, booster->object, "speed", SPEED);
    if (dasher->on_ground && dasher->speed < speed - speed / 8)
        hero_boost(play, false, speed);
}

const Kind booster_kind = { "booster", ASSET_BOOSTER, .touch = touch };
