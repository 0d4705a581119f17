/* Times a side-scroller's calls in the middle of a short ground, and of a very long one. */
#include <dn/dn.h>

#include "assets.h"

enum { SPACING = 32, MOST_PIECES = 900, STEPS = 240, BALLS = 16 };

#define STEP (DN_FIXED_ONE / 60)

static const DnGround2 *make_hills(int pieces)
{
    static DnVec2 points[MOST_PIECES + 1];
    for (int i = 0; i <= pieces; i++)
        points[i] = (DnVec2){ dn_fixed_from_int((i - pieces / 2) * SPACING),
                              24 * dn_sin((DnAngle)((i - pieces / 2) * DN_DEGREES(35))) };
    const DnGroundPath path = { points, (uint16_t)(pieces + 1), DN_GROUND_SOLID, .look = "ground" };
    const DnGround2 *ground;
    DN_CHECK(
        dn_ground_make(&(DnGroundDesc){ &path, 1, .arena = dn_arena_scene(DN_RAM_HIGH) }, &ground));
    return ground;
}

static void time_calls(int pieces)
{
    static const DnProjectileKind ball = { .gravity = DN_FIX(600),
                                           .bounce = DN_FIX(0.8),
                                           .lifetime = DN_FIX(9) };
    const DnGround2 *ground = make_hills(pieces);
    const DnRoad *road;
    DN_CHECK(dn_road_make(
        &(DnRoadDesc){ ground, .top = ASSET_TOP, .edge = ASSET_EDGE, .fill = ASSET_FILL }, &road));
    DnFighter hero = dn_fighter_make(NULL, ground, DN_VEC2(-250, 0));
    DnProjectile room[BALLS];
    DnProjectiles balls = { room, BALLS, 0 };
    for (int i = 0; i < BALLS; i++)
        dn_projectile_throw(&balls, &ball, 0, dn_vec2_from_ints(i * 20 - 160, -60), DN_VEC2(20, 0));

    uint32_t fighter = 0, projectiles = 0, drawing = 0;
    for (int i = 0; i < STEPS; i++) {
        DnFrame *frame = dn_frame_begin();
        uint32_t start = dn_cycles();
        dn_fighter_step(&hero, ground, (DnFighterInput){ DN_FIXED_ONE, .jump = i % 90 < 20 }, STEP);
        uint32_t stepped = dn_cycles();
        dn_projectiles_step(&balls, ground, STEP);
        uint32_t flown = dn_cycles();
        dn_road_draw(frame, road, (DnCamera2){ { hero.mover.feet.x - DN_FIX(160), DN_FIX(-160) } });
        drawing += dn_cycles() - flown;
        projectiles += flown - stepped;
        fighter += stepped - start;
        dn_frame_end(frame);
    }
    dn_log("%d dn_fighter_step: %d", pieces * SPACING, (int)(fighter / STEPS));
    dn_log("%d dn_projectiles_step: %d", pieces * SPACING, (int)(projectiles / STEPS));
    dn_log("%d dn_road_draw: %d", pieces * SPACING, (int)(drawing / STEPS));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    time_calls(SPACING);
    time_calls(MOST_PIECES);
    return 0;
}
