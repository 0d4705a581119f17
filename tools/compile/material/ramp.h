/* Metal ramps: 32 colours from a surface in the shade to its highlight. */
#pragma once

#include "import/image.h"

#define RAMP_NAMES "own, chrome, steel, gold, copper, bronze or #RRGGBB"

/* Reads one of RAMP_NAMES; "own" gives `own`. False for anything else. */
bool ramp_parse_colour(const char *name, Colour own, Colour *colour);

/* Paints one row of `picture`. */
void ramp_paint(Image *picture, int row, Colour colour);
