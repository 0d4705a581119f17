/* A pad that fires the hero the way that it points, at `speed`. */
#include "thing.h"

#define BOOSTER_LOCK DN_FIX(0.25)

typedef struct Booster {
    Thing thing;
    DnFixed speed;
} Booster;

static DnResult booster_start(DnActor *actor)
{
    thing_stand(actor, LOOK_BOOSTER);
    ((Booster *)actor->state)->speed = thing_number(actor, "speed", HERO_BOOST_SPEED);
    return DN_OK;
}

static void booster_touch(DnActor *actor, int player, bool entered)
{
    Hero *hero = thing_toucher(actor, player);
    if (!hero)
        return;
    if (entered)
        game_cue(game_of(actor), CUE_BOOST, hero, actor->position);
    if (!hero->sprinter.on_ground)
        return;
    DnVec3 way = facing(actor->yaw), up = hero->sprinter.up;
    way = dn_vec3_normalize(moved(way, up, -dn_vec3_dot(way, up)));
    hero_launch(hero, dn_vec3_scale(way, ((Booster *)actor->state)->speed), BOOSTER_LOCK,
                FLIGHT_FALL);
}

const DnBehaviour booster = { "booster",
                              { DN_FIX(1.2), DN_FIX(0.2), DN_FIX(1.2) },
                              .state_size = sizeof(Booster),
                              .start = booster_start,
                              .touch = booster_touch,
                              .draw = thing_draw };
