/*
 * Hundreds of gems would be dear as actors. They lie still, so they are kept in bunches of near
 * neighbours, each with a bit for every gem that is left, and drawn a bunch at a time.
 */
#pragma once

#include <dn/arena.h>
#include <dn/level.h>

#define BUNCH_REACH DN_FIX(4.5) /* From a bunch's centre to any of its gems, along each axis. */

enum { BUNCH_GEMS = 8, MOST_LOOSE = 16 };

typedef struct Game Game;
typedef struct Hero Hero;

typedef struct Bunch {
    DnVec3 centre;
    DnFixed radius;
    const DnVec3 *places;
    uint8_t left[2]; /* Racers each have their own. */
} Bunch;

/* A bunch's centre in whole metres: few cache lines hold them all. */
typedef struct Cell {
    int16_t x, z;
} Cell;

/* Those that a hero has dropped. */
typedef struct Spill {
    DnVec3 places[MOST_LOOSE], velocities[MOST_LOOSE];
    DnFixed floors[MOST_LOOSE];
    uint32_t left;
    int worth; /* Of each. */
    int steps_left;
} Spill;

typedef struct Gems {
    Bunch *bunches;
    Cell *cells;
    int bunch_count, total;
    Spill spills[2];
} Gems;

DnResult gems_load(Gems *gems, const DnLevel *level, DnArena *arena);

/* Finds up to `capacity` bunches that are within about `reach` of `point`, seen from above. */
int gems_near(const Gems *gems, DnVec3 point, DnFixed reach, Bunch **found, int capacity);

/* Which of Bunch.left is this player's. */
int gems_side(const Game *game, int player);

void gems_step(Game *game);

void gems_scatter(Game *game, Hero *hero);
void spill_step(Spill *spill, Game *game);
