/*
 * VDP1 draws a quad as lines along its texture's rows, and they may take half as long one way as
 * the other. This turns textures over their diagonal to suit the quads that show them.
 */
#pragma once

#include "compile/texture/pool.h"

/*
 * `gains` has, for each paint, the time saved if rows run from its request's corner 0 to corner 3
 * and not to corner 1; it may be negative. A texture that quads want both ways gets a second copy,
 * the most useful first, within the budget and the count of `limits`.
 */
void texture_set_align(TextureSet *set, const float *gains, const TextureOptions *limits);
