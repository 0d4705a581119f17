/* Which way each quad's texture rows should run, for VDP1 to draw it soonest. */
#pragma once

#include "compile/level/source.h"
#include "compile/level/tree.h"

/* Returns the gains that texture_set_align() takes; free with g_free(). Follows tree_paint(). */
float *tree_row_gains(Branch *tree, const LevelSource *source, guint paint_count);
