#include "game.h"

#include "../things/thing.h"

#include <string.h>

#define WAKE_DISTANCE DN_FIX(42)
#define STARTING_GAP DN_FIX(1.2) /* From the middle of the road to each of two heroes. */

enum {
    MOST_THINGS = 240,
    MOST_SOLIDS = 64,
    CELEBRATION_STEPS = STEPS(3),
    CATCHING_UP_STEPS = STEPS(15), /* For the loser of a race to finish in. */
};

static const DnBehaviour *const behaviours[] = {
    &booster, &checkpoint, &crate, &crawler, &crumble, &door,   &drone,        &goal, &hopper,
    &lamp,    &lift,       &mine,  &relic,   &spikes,  &spring, &floor_switch, NULL,
};

static DnResult place_heroes(Game *game)
{
    const DnLevel *level = game->level;
    int index = 0, count = dn_level_entity_count(level);
    while (index < count && strcmp(dn_level_entity(level, index).type, "start") != 0)
        index++;
    if (index == count)
        return DN_ERR_NOT_FOUND;
    DnEntity start = dn_level_entity(level, index);
    game->kill_height = dn_level_entity_number(level, index, "kill", 0, DN_FIX(-1));
    game->par = STEPS(dn_fixed_round(dn_level_entity_number(level, index, "par", 0, DN_FIX(75))));
    for (int i = 0; i < game->hero_count; i++) {
        Hero *hero = &game->heroes[i];
        *hero = (Hero){ .player = (uint8_t)i, .home = { start.position, start.yaw } };
        hero->aside = game->hero_count == 1 ? 0 : i ? STARTING_GAP : -STARTING_GAP;
        hero_appear(hero, game);
    }
    return DN_OK;
}

DnResult game_start(Game *game, const DnLevel *level, Mode mode, int lives, DnArena *arena)
{
    *game = (Game){
        .level = level, .mode = mode, .hero_count = mode == MODE_ALONE ? 1 : 2, .lives = lives
    };
    DnResult result = dn_actors_make(&(DnActorsDesc){ level, game, MOST_THINGS, MOST_SOLIDS,
                                                      THING_BYTES, WAKE_DISTANCE, .arena = arena },
                                     &game->actors);
    if (result == DN_OK)
        result = line_load(&game->line, level, arena);
    if (result == DN_OK)
        result = gems_load(&game->gems, level, arena);
    if (result == DN_OK)
        result = dn_actors_populate(game->actors, behaviours);
    return result == DN_OK ? place_heroes(game) : result;
}

void game_cue(Game *game, CueKind kind, const Hero *hero, DnVec3 position)
{
    if (game->cue_count < MOST_CUES)
        game->cues[game->cue_count++] = (Cue){ kind, hero ? hero->player : 0, position };
}

void game_add_life(Game *game, const Hero *hero)
{
    game->lives = dn_min(game->lives + 1, MOST_LIVES);
    game_cue(game, CUE_LIFE, hero, hero->sprinter.body.centre);
}

int game_leader(const Game *game)
{
    const Hero *first = &game->heroes[0], *second = &game->heroes[game->hero_count - 1];
    if (first->state == HERO_FINISHED || second->state == HERO_FINISHED)
        return first->state != HERO_FINISHED ||
               (second->state == HERO_FINISHED && second->time < first->time);
    return line_progress(&game->line, second->mark, second->sprinter.body.centre) >
           line_progress(&game->line, first->mark, first->sprinter.body.centre);
}

static void judge(Game *game)
{
    int finished = 0, out = 0;
    for (int i = 0; i < game->hero_count; i++) {
        finished += game->heroes[i].state == HERO_FINISHED;
        out += game->heroes[i].state == HERO_OUT;
    }
    if (finished > 0) {
        bool waits = game->mode == MODE_RACE && finished < game->hero_count;
        int most = waits ? CATCHING_UP_STEPS : CELEBRATION_STEPS;
        game->ending = game->ending ? dn_min(game->ending - 1, most) : most;
        if (game->ending == 0)
            game->outcome = OUTCOME_CLEARED;
    } else if (out == game->hero_count) {
        game->outcome = OUTCOME_LOST;
    }
}

void game_step(Game *game, const DnPad *const pads[MOST_HEROES])
{
    if (game->step <= COUNTDOWN_STEPS && game->step % COUNT_STEPS == 0)
        game_cue(game, game->step < COUNTDOWN_STEPS ? CUE_COUNT : CUE_GO, NULL, (DnVec3){ 0 });
    game->step++;
    game->lamp_count = 0;
    dn_actors_step(game->actors, STEP_SECONDS);
    for (int i = 0; i < game->hero_count && i < MOST_HEROES; i++)
        hero_step(&game->heroes[i], game, pads[i]);
    dn_actors_touch(game->actors);
    gems_step(game);
    if (game->outcome == OUTCOME_OPEN)
        judge(game);
}

uint32_t game_hash(const Game *game)
{
    uint32_t hash = (uint32_t)(game->step + game->lives * 7919 + game->relics * 104729);
    for (int i = 0; i < game->hero_count; i++) {
        const Hero *hero = &game->heroes[i];
        const DnVec3 at = hero->sprinter.body.centre, velocity = hero->sprinter.velocity;
        const int32_t parts[] = { at.x,        at.y,         at.z,       velocity.x,
                                  velocity.y,  velocity.z,   hero->time, hero->gems,
                                  hero->found, hero->charge, hero->pops, hero->follow.yaw };
        for (unsigned j = 0; j < sizeof parts / sizeof *parts; j++)
            hash = (hash ^ (uint32_t)parts[j]) * 16777619; /* FNV-1a, a word at a time. */
    }
    return hash * 31 + (uint32_t)game->actors->count;
}
