/* Crawls to and fro along the ground, and turns at ledges. */
#include "play.h"

#define SPEED DN_FIX(22) /* Pixels a second. */
#define RANGE DN_FIX(56)
#define CLIMB DN_FIX(12)

static void start(Play *play, Thing *snail)
{
    (void)play;
    snail->flip = DN_FLIP_X;
}

static void step(Play *play, Thing *snail, uint32_t events)
{
    (void)events;
    DnFixed x = snail->position.x + dn_fixed_mul(snail->flip ? -SPEED : SPEED, STEP_SECONDS);
    DnTerrainHit ground;
    if (dn_abs(x - snail->home.x) > RANGE ||
        !dn_terrain_ray(play->terrain, DN_TERRAIN_A, (DnVec2){ x, snail->position.y - CLIMB },
                        (DnVec2){ x, snail->position.y + CLIMB }, &ground)) {
        snail->flip ^= DN_FLIP_X;
        return;
    }
    snail->position = (DnVec2){ x, ground.point.y };
    snail->turn = dn_atan2(ground.normal.x, -ground.normal.y);
}

const Kind snail_kind = { "snail", ASSET_SNAIL, start, step, hero_fight };
