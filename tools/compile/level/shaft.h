/*
 * Proves single targets hidden that the sweep of sight.h could not.
 *
 * The lines from a target's box to the eyes' box fill a shaft. It is flooded back from the target
 * through the openings that it overlaps. If the flood never comes to the eyes' rooms, no line does.
 */
#pragma once

#include "compile/level/presence.h"

typedef struct Shafts Shafts;

/* The arguments must outlive the result. */
Shafts *shafts_new(const LevelSource *source, const Rooms *rooms, const GArray *presences,
                   const VisibilityTarget *targets, guint count);
void shafts_free(Shafts *shafts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shafts, shafts_free)

/*
 * Clears the bits of targets that face away and, if `thorough`, of those that it proves hidden.
 * Otherwise as sight_from().
 */
gsize shafts_refine(const Shafts *shafts, const GArray *starts, bool thorough, guint8 *bits);
