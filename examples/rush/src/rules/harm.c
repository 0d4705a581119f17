#include "game.h"
#include "space.h"

#define KNOCK_SPEED DN_FIX(3)
#define KNOCK_LIFT DN_FIX(8)
#define DYING_LIFT DN_FIX(10)

enum { BLINKING_STEPS = STEPS(2.2), REELING_STEPS = STEPS(0.7), DYING_STEPS = STEPS(1.2) };

void hero_hurt(Hero *hero, Game *game, DnVec3 from)
{
    if (hero->state != HERO_PLAYING || hero->invincible || hero->blinking)
        return;
    DnVec3 centre = hero->sprinter.body.centre;
    if (hero->is_metal) {
        hero->is_metal = false;
    } else if (hero->gems > 0) {
        gems_scatter(game, hero);
    } else {
        hero_die(hero, game);
        return;
    }
    game_cue(game, CUE_HURT, hero, centre);
    DnVec3 away = dn_vec3_normalize(levelled(dn_vec3_sub(centre, from)));
    dn_sprinter_launch(&hero->sprinter, raised(dn_vec3_scale(away, KNOCK_SPEED), KNOCK_LIFT), 0);
    hero->state = HERO_REELING;
    hero->flight = FLIGHT_FALL;
    hero->timer = REELING_STEPS;
    hero->blinking = BLINKING_STEPS;
}

void hero_die(Hero *hero, Game *game)
{
    game_cue(game, CUE_FALL, hero, hero->sprinter.body.centre);
    hero->state = HERO_DYING;
    hero->timer = DYING_STEPS;
    hero->deaths++;
    hero->gems = hero->invincible = hero->blinking = 0;
    hero->is_metal = hero->is_boosting = false;
    hero->target = (DnActorId){ 0 };
    dn_sprinter_launch(&hero->sprinter, (DnVec3){ 0, DYING_LIFT, 0 }, 0);
}

/* It leaps, and falls through everything, while its camera stays. */
void hero_step_dying(Hero *hero, Game *game)
{
    DnBody *body = &hero->sprinter.body;
    body->last_centre = body->centre;
    dn_follow_hold(&hero->follow);
    if (hero->state == HERO_DYING) {
        hero->sprinter.velocity.y -= dn_fixed_mul(GRAVITY, STEP_SECONDS);
        body->centre = moved(body->centre, hero->sprinter.velocity, STEP_SECONDS);
        if (--hero->timer > 0)
            return;
        game->lives -= game->mode != MODE_RACE && game->lives > 0;
        hero->state = HERO_OUT;
    }
    /* One who is out comes back as soon as the other earns a life. */
    if (game->lives > 0) {
        hero_appear(hero, game);
        hero->blinking = BLINKING_STEPS;
    }
}
