/* Groups polygons that hang together. */
#pragma once

#include "import/polygon.h"

/*
 * Gives each polygon the number of its piece, counting from 0 in order of appearance. Polygons are
 * joined by a corner in the same place and an equal key; `keys` may be NULL. Free with g_free().
 */
guint *pieces_find(const GArray *polygons, const guint *keys, guint *piece_count);
