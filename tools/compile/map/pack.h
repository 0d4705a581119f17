/* Packs cells as format/map.h describes. */
#pragma once

#include "format/map.h"

#include <glib.h>

typedef struct PackedCells {
    GByteArray *codes, *patterns;
    GByteArray *data;
    guint *starts; /* Of each cell in `data`, and the end of the last. */
} PackedCells;

/*
 * Each cell is DN_CELL_PIXELS bytes. `common` are the layer's other cells, the most used first:
 * the packed ones are often partly like them.
 */
PackedCells *pack_cells(const guint8 *const *cells, guint count, const guint8 *const *common,
                        guint common_count);
void packed_cells_free(PackedCells *packed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackedCells, packed_cells_free)
