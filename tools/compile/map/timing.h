/* Which cells of a layer are animated, and when they change. */
#pragma once

#include "compile/map/cells.h"

guint64 least_common_multiple(guint64 a, guint64 b);

/* Fills in the set's timings, and returns one for each place of its grid; NULL if all are STILL. */
guint16 *timings_find(CellSet *set, const MapLayerSource *layer);
