/* What a terrain level takes of the console's memories. */
#pragma once

#include "terrain/level.h"
#include "terrain/profile.h"

enum { TERRAIN_BUDGET_ROWS = 4 };

typedef struct TerrainBudgetRow {
    const char *name;  /* Static, like "Video RAM". */
    gsize used, limit; /* Bytes. `used` may be above `limit`. */
} TerrainBudgetRow;

/*
 * Compiles the level, which takes up to seconds; any thread may. `path` is for messages. Fails for
 * a level that could not be built however much memory there was.
 */
gboolean terrain_budget(const TerrainLevel *level, Profile *profile, const char *path,
                        TerrainBudgetRow rows[TERRAIN_BUDGET_ROWS], GError **error);
