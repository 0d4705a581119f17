/* Ready-made shapes. */
#pragma once

#include "terrain/geometry.h"

enum { LOOP_MIN_RADIUS = 48, LOOP_RADIUS = 88, LOOP_MAX_RADIUS = 512 };

TerrainShape *stamp_rectangle(Area area);
TerrainShape *stamp_ellipse(Area area);

/* A loop that stands on level ground at (x, y). */
TerrainShape *stamp_loop(int x, int y, int radius);

/* Adds the objects that take a runner through that loop, either way. */
void stamp_loop_switches(TerrainLevel *level, int x, int y, int radius);

/* What a new file holds. */
TerrainLevel *stamp_first_level(void);
