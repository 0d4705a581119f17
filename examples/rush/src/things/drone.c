/* Hovers to `move` and back, watching the hero. A row of them is a bridge, so it soon returns. */
#include "thing.h"

#define DRONE_SIGHT DN_FIX(14)
#define DRONE_BOB DN_FIX(0.15)

static DnResult drone_start(DnActor *actor)
{
    thing_of(actor)->look = LOOK_DRONE;
    sway_start(actor, DN_FIX(4));
    return DN_OK;
}

static void drone_step(DnActor *actor)
{
    if (!enemy_is_alive(actor, STEPS(2.5)))
        return;
    sway_step(actor);
    DnAngle bob = (DnAngle)((uint32_t)(game_of(actor)->step + 13 * actor->entity) * DN_DEGREES(5));
    actor->position.y += dn_fixed_mul(dn_sin(bob), DRONE_BOB);
    const Hero *hero = thing_hero_near(actor, DRONE_SIGHT);
    if (hero)
        enemy_face(actor, yaw_of(dn_vec3_sub(hero->sprinter.body.centre, actor->position)));
}

const DnBehaviour drone = { "drone",
                            { DN_FIX(0.5), DN_FIX(0.4), DN_FIX(0.5) },
                            .state_size = sizeof(Swayer),
                            .start = drone_start,
                            .step = drone_step,
                            .touch = enemy_touch,
                            .draw = thing_draw };
