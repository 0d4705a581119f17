/*
 * Follows every line of sight from a box through the openings between rooms.
 *
 * For each octant of directions, a room keeps the range of slopes, in the three axis projections,
 * of the lines that may have reached it. An opening narrows the range to the lines that join the
 * box to it, and ranges that arrive by different openings are united. Both steps keep every true
 * line, so whatever can be seen is found.
 */
#pragma once

#include "compile/level/presence.h"

typedef struct Sight Sight;

/* `rooms` must outlive the result. */
Sight *sight_new(const Rooms *rooms, const GArray *presences);
void sight_free(Sight *sight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sight, sight_free)

/*
 * Sets the bit of each target that may be seen from the rooms in `starts` (guint). Returns the
 * number of openings that it tried, as a measure of work. Safe from several threads.
 */
gsize sight_from(const Sight *sight, const GArray *starts, guint8 *bits);
