/* From a pool's looks to its textures and paints. */
#pragma once

#include "compile/texture/look.h"

/* A look, seen under a turn: the look's corner i is corner turn_corners[turn][i] here. */
typedef struct Link {
    guint look, turn;
} Link;

/* `wanted` holds Looks, and `requests` Links to them. `set` starts empty. */
void solve_looks(const GArray *wanted, const GArray *requests, const TextureOptions *options,
                 TextureSet *set);
