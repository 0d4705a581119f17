/* Throws the hero `height` up; and, if it has a `move`, on an arc that ends there. */
#include "thing.h"

#define SPRING_DRIFT DN_FIX(0.3) /* The share of its level speed that a hero keeps. */

typedef struct Spring {
    Thing thing;
    DnVec3 move;
    DnFixed height;
} Spring;

static DnResult spring_start(DnActor *actor)
{
    Spring *self = actor->state;
    thing_stand(actor, LOOK_SPRING);
    self->thing.is_target = true;
    self->move = thing_vector(actor, "move", (DnVec3){ 0 });
    self->height = dn_max(thing_number(actor, "height", DN_FIX(6)), self->move.y + DN_FIXED_ONE);
    return DN_OK;
}

static DnFixed seconds_to_fall(DnFixed height)
{
    return dn_fixed_sqrt(dn_fixed_div(2 * dn_max(height, DN_FIXED_HALF), GRAVITY));
}

static void spring_touch(DnActor *actor, int player, bool entered)
{
    Spring *self = actor->state;
    Hero *hero = thing_toucher(actor, player);
    if (!hero || (!entered && hero->flight != FLIGHT_DASH))
        return;
    DnVec3 foot = raised(actor->position, -actor->half_size.y);
    DnVec3 feet = raised(hero->sprinter.body.centre, -HERO_RADIUS);
    DnFixed rising = seconds_to_fall(foot.y + self->height - feet.y), lock = 0;
    DnVec3 velocity = dn_vec3_scale(levelled(hero->sprinter.velocity), SPRING_DRIFT);
    if (self->move.x | self->move.z) {
        lock = rising + seconds_to_fall(self->height - self->move.y);
        velocity = dn_vec3_scale(dn_vec3_sub(dn_vec3_add(foot, self->move), feet),
                                 dn_fixed_div(DN_FIXED_ONE, lock));
    }
    velocity.y = dn_fixed_mul(GRAVITY, rising);
    hero_launch(hero, velocity, lock, FLIGHT_SPRING);
    hero->can_dash = true;
    hero->target = (DnActorId){ 0 };
    self->thing.timer = game_of(actor)->step;
    game_cue(game_of(actor), CUE_SPRING, hero, actor->position);
}

const DnBehaviour spring = { "spring",
                             { DN_FIX(0.7), DN_FIX(0.25), DN_FIX(0.7) },
                             .state_size = sizeof(Spring),
                             .start = spring_start,
                             .touch = spring_touch,
                             .draw = thing_draw };
