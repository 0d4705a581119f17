/* Walks to `move` and back. */
#include "thing.h"

static DnResult crawler_start(DnActor *actor)
{
    thing_stand(actor, LOOK_CRAWLER);
    sway_start(actor, DN_FIX(4));
    thing_of(actor)->value = yaw_of(((Swayer *)actor->state)->sway.move);
    return DN_OK;
}

static void crawler_step(DnActor *actor)
{
    if (!enemy_is_alive(actor, STEPS(20)))
        return;
    sway_step(actor);
    DnAngle back = sway_angle(actor, game_of(actor)->step) & DN_HALF_TURN;
    enemy_face(actor, (DnAngle)(thing_of(actor)->value + back));
}

const DnBehaviour crawler = { "crawler",
                              { DN_FIX(0.45), DN_FIX(0.35), DN_FIX(0.45) },
                              .state_size = sizeof(Swayer),
                              .start = crawler_start,
                              .step = crawler_step,
                              .touch = enemy_touch,
                              .draw = thing_draw };
