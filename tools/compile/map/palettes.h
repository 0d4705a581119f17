/* Shares palettes among a layer's cells, each of which must find all its colours in one. */
#pragma once

#include "compile/map/cells.h"

enum { COLOUR_CODES = 1 << 15 };

typedef struct PaletteSet {
    guint size;   /* 16 or 256 entries, of which the first is a hole. */
    guint count;  /* Of palettes. */
    guint length; /* Entries from the first palette's hole to the last one's last colour. */
    guint16 *colours;
    guint8 *of_cell;
} PaletteSet;

/* The distinct colours of a set, as 15-bit guint16s in rising order. */
GArray *palettes_list_colours(const CellSet *set);

/* NULL if they would be longer than `most` entries. */
PaletteSet *palettes_pack(const CellSet *set, const GArray *colours, guint size, guint most);
void palettes_free(PaletteSet *palettes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaletteSet, palettes_free)

/* Changes the set's pixels to at most `count` colours. Those of the layer's cycles stay. */
void palettes_reduce(CellSet *set, const MapLayerSource *layer, guint count);
