/* A few pictures such that each of many cells is much like one of them. */
#pragma once

#include "compile/map/pack.h"

/* Returns the patterns, and sets each cell's in `chosen`. The arguments are pack_cells()'s. */
GByteArray *patterns_find(const guint8 *const *cells, guint count, const guint8 *const *common,
                          guint common_count, guint16 *chosen);
