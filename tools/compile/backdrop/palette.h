/* Palettes for whole pictures. */
#pragma once

#include "compile/texture/pool.h"

/* The best `count` colours, at most 256, for an opaque picture. */
Palette palette_for_picture(const Image *picture, guint count);

/* Appends `count` 15-bit colours; those that the palette lacks are black. */
void palette_put(GByteArray *out, const Palette *palette, guint count);
