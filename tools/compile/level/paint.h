/* What each quad of a level looks like before light falls on it. */
#pragma once

#include "compile/level/source.h"
#include "compile/level/tree.h"
#include "compile/texture/pool.h"

/*
 * Asks `pool` for every quad's texture, and gives each cluster its `looks`, with `paint` and
 * `glow` set. `density` is the texels wanted to a metre of the finest quads.
 */
void tree_paint(Branch *tree, const LevelSource *source, float density, TexturePool *pool);
