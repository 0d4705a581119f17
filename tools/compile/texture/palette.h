/* Shares a few palettes among many textures. */
#pragma once

#include "compile/texture/pool.h"

/* At most `count` colours, up to 256, for a picture's opaque pixels; its own if it has so few. */
Palette palette_best_for(const Image *picture, guint count);

/* From each texture's picture and weight, fills in its palette and indices, and set->palettes. */
void palettes_share(TextureSet *set, const float *weights, const TextureOptions *options);
