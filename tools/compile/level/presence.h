/* Which rooms the targets of visibility are in. */
#pragma once

#include "compile/level/rooms.h"
#include "compile/level/visibility.h"

/* What one room holds of one target. A face is in the rooms that its visible side looks into. */
typedef struct Presence {
    guint room, target;
    Box bounds;
} Presence;

/* Returns an array of Presence, in the order of the targets. */
GArray *presences_find(const Rooms *rooms, const Scene *scene, const VisibilityTarget *targets,
                       guint count);
