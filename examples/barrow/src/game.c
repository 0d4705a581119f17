/* One step of play. It depends on nothing but the pad, so a recording repeats it exactly. */
#include "foes/foe.h"

enum { FIRST_LIVES = 3, FIRST_WEAPONS = 5, MAX_ACTORS = 128 };

#define HINT_SECONDS DN_FIX(2.5)
#define WAKE_DISTANCE DN_FIX(220)
#define EARSHOT DN_FIX(320)

static const DnBehaviour *const cast[] = { &wight, &hexer,  &gloomwing, &king,  &scenery, &urn,
                                           &cairn, &spikes, &gem,       &flask, &arms,    NULL };

void game_new(Game *game, const Character *character)
{
    game->hero = (Hero){ character, .weapons = FIRST_WEAPONS };
    game->lives = FIRST_LIVES;
    game->score = 0;
    game->dice = 1;
}

void game_enter_level(Game *game)
{
    const DnMap *map = game->stage.map;
    int start = dn_map_find_entity(map, "start", 0);
    DN_CHECK(start < 0 ? DN_ERR_NOT_FOUND : DN_OK);
    DnVec3 position = dn_map_entity(map, start).position;
    game->checkpoint = dn_vec3_xy(position);
    game_begin_life(game);
    game_hint(game, game->stage.level->name);
}

void game_begin_life(Game *game)
{
    DnArena *arena = &game->stage.actor_room;
    dn_arena_reset(arena);
    hero_place(&game->hero, &game->stage, game->checkpoint);
    camera_place(&game->camera, &game->stage, game->checkpoint);
    game->projectiles = (DnProjectiles){ game->projectile_room, MAX_PROJECTILES, 0 };
    game->king = (DnActorId){ 0 };
    game->outcome = OUTCOME_NONE;
    game->freeze = 0;
    game->hint_left = 0;
    /* What lies behind the checkpoint has been dealt with. */
    game->fired = 0;
    const DnGround2 *ground = game->stage.ground;
    for (int i = 0;
         i < ground->trigger_count && ground->triggers[i].position.x < game->checkpoint.x; i++)
        game->fired |= 1U << i;

    DN_CHECK(dn_actors_make(&(DnActorsDesc){ .map = game->stage.map,
                                             .game = game,
                                             .capacity = MAX_ACTORS,
                                             .state_size = sizeof(Foe),
                                             .wake_distance = WAKE_DISTANCE,
                                             .arena = arena },
                            &game->actors));
    game->actors->players[0] = &game->hero.body;
    DN_CHECK(dn_actors_populate2(game->actors, cast));
    stage_darken(&game->stage, 0, 0);
    DN_CHECK(dn_music_play(game->stage.level->music, &(DnMusicDesc){ .loop = true }));
}

int game_roll(Game *game, int sides)
{
    game->dice = game->dice * 1664525 + 1013904223;
    return (int)((game->dice >> 16) * (uint32_t)sides >> 16);
}

void game_sound(const Game *game, DnAssetId sound, DnFixed x)
{
    DnFixed aside = x - game->camera.now.position.x - dn_screen_size().x / 2;
    if (dn_abs(aside) < EARSHOT)
        dn_sound_play(sound, &(DnSoundDesc){ .pan = dn_fixed_div(aside, EARSHOT) }, NULL);
}

void game_hint(Game *game, const char *text)
{
    game->hint = text;
    game->hint_left = HINT_SECONDS;
}

static void step_projectiles(Game *game)
{
    DnProjectiles *list = &game->projectiles;
    for (const DnProjectile *at = list->items; at < list->items + list->count; at++)
        if (at->fate != DN_PROJECTILE_FLYING)
            effect_show(game, ((const Missile *)at->kind->data)->burst, at->position);
    dn_projectiles_step(list, game->stage.ground, STEP_SECONDS);

    DnProjectile *hit;
    /* A sword cuts spells out of the air, but not the fire that runs along the ground. */
    for (hit = list->items; hit < list->items + list->count; hit++)
        if (hit->team == TEAM_FOES && !hit->kind->ghostly &&
            dn_rect_contains(hero_box(&game->hero, BOX_ATTACK), hit->position))
            hit->fate = DN_PROJECTILE_HIT_TARGET;
    while ((hit = dn_projectiles_hit(list, TEAM_FOES, hero_box(&game->hero, BOX_BODY))))
        hero_strike(game, hit->kind->damage, game->hero.fighter.mover.feet.x - hit->facing,
                    !hit->kind->ghostly);
}

void game_step(Game *game, const DnPad *pad)
{
    hero_listen(&game->hero, pad);
    count_down(&game->hint_left);
    if (game->freeze > 0 && --game->freeze > 0)
        return;
    hero_step(game, pad);
    triggers_step(game);
    step_projectiles(game);
    dn_actors_step(game->actors, STEP_SECONDS);
    dn_actors_touch(game->actors);
    camera_step(&game->camera, &game->hero.fighter);
}
