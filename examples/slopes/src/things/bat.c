/* Flies a figure of eight. */
#include "play.h"

#define SWEEP DN_VEC2(44, 12)
#define PACE DN_DEGREES(1.5) /* A step. */

static void step(Play *play, Thing *bat, uint32_t events)
{
    (void)play, (void)events;
    bat->phase += PACE;
    bat->position.x = bat->home.x + dn_fixed_mul(SWEEP.x, dn_sin(bat->phase));
    bat->position.y = bat->home.y + dn_fixed_mul(SWEEP.y, dn_sin((DnAngle)(2 * bat->phase)));
    bat->flip = dn_cos(bat->phase) < 0 ? DN_FLIP_X : DN_FLIP_NONE;
}

const Kind bat_kind = { "bat", ASSET_BAT, .step = step, .touch = hero_fight };
