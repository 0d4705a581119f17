/* Shares a few palettes among many textures. */
#pragma once

#include "compile/texture/pool.h"

/* From each texture's picture and weight, fills in its palette and indices, and set->palettes. */
void palettes_share(TextureSet *set, const float *weights, const TextureOptions *options);
