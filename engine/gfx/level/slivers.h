/*
 * VDP1 draws a line for each step along a quad's sides. A quad that is seen almost edge on has long
 * sides, and so costs thousands of pixels to show a few. No hardware: it runs on the host too.
 */
#pragma once

#include "format/vdp1.h"

/* Squares off the ends of quads whose diagonals rise, or run, by at most `thickness` pixels. */
void dn_square_slivers(DnCommand *commands, int count, int thickness);
