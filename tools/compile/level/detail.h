/* Levels of detail: making the coarser clusters of a tree. */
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

/* `finest_cell` and `finest_detail` are those of the leaves. */
void tree_add_details(Branch *tree, const GArray *materials, guint baked_material,
                      float finest_cell, guint finest_detail);
