/* Levels of detail: making the coarser clusters of a tree, and giving up fine ones to fit. */
#pragma once

#include "compile/level/tree.h"

#define COARSEST_DETAIL 8

/* The size of a cell at `detail`, in metres. The finest cells may be larger in a large level. */
static inline float detail_cell(guint detail)
{
    return (float)(1U << detail);
}

/* How far off `detail` is meant to be, in metres: its cells are then about 40 pixels across. */
static inline float detail_distance(guint detail)
{
    return 6 * detail_cell(detail);
}

/* How far a surface may be from the source at `detail`, in metres: about a pixel where it shows. */
static inline float detail_error(guint detail)
{
    return detail_cell(detail) / 40;
}

/* `finest_cell` is what the leaves were cut to. */
void tree_add_details(Branch *tree, const GArray *materials, guint baked_material,
                      float finest_cell);

/* What the tree takes on the console, roughly and no less. */
gsize tree_bytes(Branch *tree);

/* Drops fine clusters, densest first, until tree_bytes() is within `budget` or none can go. */
void tree_fit(Branch *tree, gsize budget);
