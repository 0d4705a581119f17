/* Levels for the terrain tests. */
#pragma once

#include "terrain/level.h"

/* A level of 1,024 pixels a side, from what follows its header. */
TerrainLevel *sample_level(const char *body);

/* Within a square of `side`: self-crossing, curved, flat, doubled or empty, with any of `flags`. */
TerrainShape *sample_shape(GRand *random, int side, guint flags);

/* One to three such shapes. */
TerrainLevel *sample_random_level(GRand *random, int side, guint flags);

/* `text` with a few bytes changed, dropped or repeated, or cut short, as a new string. */
char *sample_mutation(GRand *random, const char *text);
