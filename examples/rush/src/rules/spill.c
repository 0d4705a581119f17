/* The gems that a hit scatters. Half can be won back, by either player. */
#include "game.h"
#include "space.h"

#define SPILL_LIFT DN_FIX(7)
#define SPILL_SPEED DN_FIX(1.9) /* Every other gem goes twice as fast. */
#define BOUNCE DN_FIX(-0.7)
#define BOUNCE_DRAG DN_FIX(0.6)
#define HOVER DN_FIX(0.3)
#define FLOOR_SEARCH DN_FIX(5)
#define CATCHING_REACH DN_FIX(0.9)

enum { SPILL_STEPS = STEPS(5), UNTOUCHABLE_STEPS = STEPS(0.6) };

void gems_scatter(Game *game, Hero *hero)
{
    Spill *spill = &game->gems.spills[hero->player];
    DnVec3 centre = hero->sprinter.body.centre;
    int count = dn_min(hero->gems, MOST_LOOSE);
    spill->left = (1U << count) - 1;
    spill->worth = dn_max(hero->gems / (2 * MOST_LOOSE), 1);
    spill->steps_left = SPILL_STEPS;
    for (int i = 0; i < count; i++) {
        DnVec3 way = facing((DnAngle)(hero->sprinter.heading + i * 0x10000 / count));
        spill->places[i] = centre;
        spill->velocities[i] = raised(dn_vec3_scale(way, SPILL_SPEED << (i & 1)), SPILL_LIFT);
        spill->floors[i] = centre.y - HERO_RADIUS;
    }
    hero->gems = 0;
    game_cue(game, CUE_SCATTER, hero, centre);
}

/* A ray for each gem in each step would be dear, so they take turns. */
static void find_floor(Spill *spill, const Game *game, int index)
{
    DnVec3 above = raised(spill->places[index], HOVER);
    DnHit hit;
    bool found = dn_world_ray(&game->actors->world, above, raised(above, -FLOOR_SEARCH), &hit);
    spill->floors[index] = found ? hit.point.y : above.y - 4 * FLOOR_SEARCH;
}

static bool is_caught(const Spill *spill, Game *game, DnVec3 place)
{
    for (int i = 0; i < game->hero_count; i++) {
        Hero *hero = &game->heroes[i];
        if (hero->state == HERO_PLAYING &&
            is_within(place, hero->sprinter.body.centre, CATCHING_REACH)) {
            hero->gems += spill->worth;
            game_cue(game, CUE_GEM, hero, place);
            return true;
        }
    }
    return false;
}

void spill_step(Spill *spill, Game *game)
{
    if (--spill->steps_left == 0)
        spill->left = 0;
    uint32_t bit = 1;
    for (int i = 0; bit <= spill->left; i++, bit <<= 1) {
        if (!(spill->left & bit))
            continue;
        if (spill->steps_left % (2 * MOST_LOOSE) == 2 * i)
            find_floor(spill, game, i);
        DnVec3 *place = &spill->places[i], *velocity = &spill->velocities[i];
        velocity->y -= GRAVITY / 2 / STEPS_A_SECOND;
        *place = moved(*place, *velocity, STEP_SECONDS);
        if (place->y < spill->floors[i] + HOVER && velocity->y < 0)
            *velocity = raised(dn_vec3_scale(levelled(*velocity), BOUNCE_DRAG),
                               dn_fixed_mul(velocity->y, BOUNCE));
        if (place->y < game->kill_height ||
            (spill->steps_left < SPILL_STEPS - UNTOUCHABLE_STEPS && is_caught(spill, game, *place)))
            spill->left ^= bit;
    }
}
