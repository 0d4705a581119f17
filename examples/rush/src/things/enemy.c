#include "thing.h"

#define ENEMY_CHARGE DN_FIX(0.15)
#define RETURNING_ROOM DN_FIX(4)
#define ENEMY_TURNING DN_FIX(0.15) /* Of the angle, in a step. */

void enemy_touch(DnActor *actor, int player, bool entered)
{
    Thing *thing = thing_of(actor);
    Hero *hero = thing_toucher(actor, player);
    if (!hero || thing->is_gone)
        return;
    if (!hero_is_ball(hero) && !hero->invincible) {
        hazard_touch(actor, player, entered);
        return;
    }
    thing->is_gone = true;
    thing->is_target = false;
    thing->timer = game_of(actor)->step;
    hero->pops++;
    hero_add_charge(hero, ENEMY_CHARGE);
    dash_rebound(hero);
    game_cue(game_of(actor), CUE_POP, hero, actor->position);
}

bool enemy_is_alive(DnActor *actor, int steps)
{
    Thing *thing = thing_of(actor);
    if (thing->is_gone && game_of(actor)->step - thing->timer > steps &&
        !thing_hero_near(actor, RETURNING_ROOM))
        thing->is_gone = false;
    thing->is_target = !thing->is_gone;
    return !thing->is_gone;
}

void enemy_face(DnActor *actor, DnAngle yaw)
{
    actor->yaw = dn_angle_lerp(actor->yaw, yaw, ENEMY_TURNING);
}
