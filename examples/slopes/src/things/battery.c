/* A battery gives back a cell of energy, and fills the boost gauge. */
#include "play.h"

enum { POINTS = 500 };

static void touch(Play *play, Thing *battery)
{
    play->hero.energy = dn_min(play->hero.energy + 1, MAX_ENERGY);
    play->hero.boost = MAX_BOOST;
    play->tally.score += POINTS;
    play_cue(play, CUE_CHIME);
    battery->kind = NULL;
}

const Kind battery_kind = { "battery", ASSET_BATTERY, .touch = touch };
