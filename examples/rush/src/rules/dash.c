/* A second press in the air: at the nearest target ahead, or else a little further on. */
#include "../things/thing.h"

#define HOMING_REACH DN_FIX(8.5)
#define HOMING_RISE DN_FIX(2.5) /* How far above the hero a target may be. */
#define HOMING_SPEED DN_FIX(27)
#define HOMING_CONE DN_FIX(0.6) /* The cosine of its half angle. */
#define DASH_SPEED DN_FIX(13)
#define DASH_LIFT DN_FIX(4)
#define REBOUND_SPEED DN_FIX(7)
#define REBOUND_LIFT DN_FIX(10)

enum { MOST_CANDIDATES = 12, HOMING_STEPS = STEPS(0.5) };

static DnActorId find_target(const Hero *hero, const DnActors *actors, DnAngle wish)
{
    DnVec3 centre = hero->sprinter.body.centre;
    DnActorId near[MOST_CANDIDATES], best = { 0 };
    DnFixed least = HOMING_REACH;
    for (int i = dn_actors_near(actors, centre, HOMING_REACH, near, MOST_CANDIDATES); i-- > 0;) {
        const DnActor *actor = dn_actor_find(actors, near[i]);
        DnVec3 way = dn_vec3_sub(actor->position, centre);
        if (!thing_of(actor)->is_target || way.y > HOMING_RISE)
            continue;
        DnFixed distance = dn_vec3_length(levelled(way));
        if (distance < least &&
            dn_vec3_dot(way, facing(wish)) > dn_fixed_mul(distance, HOMING_CONE)) {
            least = distance;
            best = near[i];
        }
    }
    return best;
}

static DnVec3 level_velocity(const Hero *hero, DnAngle yaw, DnFixed least, DnFixed most)
{
    DnFixed speed = dn_vec3_length(levelled(hero->sprinter.velocity));
    return dn_vec3_scale(facing(yaw), dn_clamp(speed, least, most));
}

static void home_in(Hero *hero, const Game *game)
{
    const DnActor *target = dn_actor_find(game->actors, hero->target);
    if (target && thing_of(target)->is_target && --hero->timer > 0 &&
        !(hero->sprinter.events & DN_SPRINTER_BUMPED)) {
        DnVec3 way = dn_vec3_normalize(dn_vec3_sub(target->position, hero->sprinter.body.centre));
        hero_launch(hero, dn_vec3_scale(way, HOMING_SPEED), 2 * STEP_SECONDS, FLIGHT_DASH);
        return;
    }
    hero_launch(hero, level_velocity(hero, hero->sprinter.heading, 0, REBOUND_SPEED), 0,
                FLIGHT_JUMP);
    hero->target = (DnActorId){ 0 };
}

void dash_step(Hero *hero, Game *game, DnAngle wish, bool pressed)
{
    if (hero->flight == FLIGHT_DASH) {
        home_in(hero, game);
        return;
    }
    /* Just past a ledge the press is still a jump, and a spring's arc is not to be spoilt. */
    if (!hero->can_dash || dn_sprinter_can_jump(&hero->sprinter) ||
        (hero->flight == FLIGHT_SPRING && hero->sprinter.velocity.y > 0))
        return;
    hero->target = find_target(hero, game->actors, wish);
    if (!pressed)
        return;
    hero->can_dash = false;
    game_cue(game, CUE_DASH, hero, hero->sprinter.body.centre);
    if (hero->target.generation) {
        hero->timer = HOMING_STEPS;
        home_in(hero, game);
    } else {
        DnVec3 velocity = level_velocity(hero, wish, DASH_SPEED, HERO_BOOST_SPEED);
        hero_launch(hero, raised(velocity, DASH_LIFT), 0, FLIGHT_JUMP);
    }
}

void dash_rebound(Hero *hero)
{
    if (hero->sprinter.on_ground)
        return;
    DnFixed most = hero->flight == FLIGHT_DASH ? REBOUND_SPEED : HERO_BOOST_SPEED;
    DnVec3 velocity = level_velocity(hero, hero->sprinter.heading, 0, most);
    hero_launch(hero, raised(velocity, REBOUND_LIFT), 0, FLIGHT_JUMP);
    hero->can_dash = true;
    hero->target = (DnActorId){ 0 };
}
