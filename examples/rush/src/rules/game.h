/*
 * The rules of one level. They neither draw nor make a sound, but leave cues for those that do; so
 * rules/ and things/ also compile for a PC, and give the same bits there.
 */
#pragma once

#include "gems.h"
#include "hero.h"
#include "line.h"

#include <dn/actor.h>

#define STEPS_A_SECOND 60
#define STEP_SECONDS (DN_FIXED_ONE / STEPS_A_SECOND)
#define STEPS(seconds) ((int)((seconds)*STEPS_A_SECOND))

enum {
    MOST_HEROES = 2,
    MOST_CUES = 32,
    MOST_LAMPS = 4,
    CHANNELS = 9, /* Channel 0 is always on. */
    FIRST_LIVES = 4,
    MOST_LIVES = 9,
    RELICS_A_LEVEL = 3,
    COUNT_STEPS = 40, /* For each of 3, 2 and 1. */
    COUNTDOWN_STEPS = 3 * COUNT_STEPS,
    LONGEST_TIME = 10 * 60 * STEPS_A_SECOND - 1,
};

/* In the order of the levels' option `surfaces`. */
enum { GROUND_HOT = 1, GROUND_ICE };

typedef enum Mode { MODE_ALONE, MODE_TOGETHER, MODE_RACE } Mode;

typedef enum Outcome { OUTCOME_OPEN, OUTCOME_CLEARED, OUTCOME_LOST } Outcome;

typedef enum CueKind {
    CUE_JUMP,
    CUE_LAND,
    CUE_SKID,
    CUE_DASH,
    CUE_BOOST,
    CUE_SPRING,
    CUE_GEM,
    CUE_SCATTER,
    CUE_HURT,
    CUE_FALL,
    CUE_POP,
    CUE_CRATE,
    CUE_CHECKPOINT,
    CUE_SWITCH,
    CUE_DOOR,
    CUE_RELIC,
    CUE_LIFE,
    CUE_COUNT,
    CUE_GO,
    CUE_GOAL,
    CUE_KINDS,
} CueKind;

/* Something that a player should hear or see happen. */
typedef struct Cue {
    uint8_t kind, player;
    DnVec3 position;
} Cue;

typedef struct Game {
    const DnLevel *level;
    DnActors *actors;
    Mode mode;
    int hero_count;
    Hero heroes[MOST_HEROES];
    int lives;  /* Shared. A race has no use for them. */
    int relics; /* Found so far. */
    int step;   /* Since the countdown began. */
    int ending; /* Steps left, once the outcome is near; or 0. */
    Outcome outcome;

    DnFixed kill_height;
    int par; /* Steps, for the top rank. */
    Line line;
    Gems gems;
    int switched_at[CHANNELS]; /* The step at which each came on, or 0. */

    DnLamp lamps[MOST_LAMPS]; /* Those near a hero, in this step. */
    int lamp_count;
    Cue cues[MOST_CUES]; /* For the reader to empty. */
    int cue_count;
} Game;

/* `game` must then stay where it is. DN_ERR_NOT_FOUND if the level lacks a start or a line. */
DnResult game_start(Game *game, const DnLevel *level, Mode mode, int lives, DnArena *arena);

void game_step(Game *game, const DnPad *const pads[MOST_HEROES]);

void game_cue(Game *game, CueKind kind, const Hero *hero, DnVec3 position);
void game_add_life(Game *game, const Hero *hero);

/* Of a race: the player who is ahead, or who won. */
int game_leader(const Game *game);

/* Equal for two runs that have come to the same state. */
uint32_t game_hash(const Game *game);
