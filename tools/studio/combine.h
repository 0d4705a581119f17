/* Uniting and subtracting closed shapes. Curves stay curves, and edges keep their flags. */
#pragma once

#include "studio/selection.h"

typedef enum Combination {
    COMBINE_UNITE,    /* They become one, at the depth of the backmost. */
    COMBINE_SUBTRACT, /* The frontmost is cut out of each of the others, and goes. */
} Combination;

/* How many closed shapes have a selected point; it takes two. */
guint combine_count(const TerrainLevel *level, const Selection *selection);

/* Selects the result. A failure cites `path`, and changes nothing. */
gboolean combine_shapes(TerrainLevel *level, Selection *selection, Combination how,
                        const char *path, GError **error);
