/* A layer's picture, cut into cells of which each distinct one is kept once, whichever way it
 * faces. */
#pragma once

#include "compile/map/map.h"

enum { CELLS_MAX = 60000, TIMING_MAX_FRAMES = 64, STILL = 0, CELL_FLIP_BITS = 2 };

/* When an animated cell changes. */
typedef struct Timing {
    guint count;
    guint starts[TIMING_MAX_FRAMES + 1]; /* Milliseconds; the last is the length of the whole. */
} Timing;

typedef struct CellFrame {
    MapPixel pixels[DN_CELL_PIXELS];
} CellFrame;

typedef struct Cell {
    guint first_frame, frame_count;
    guint timing; /* STILL, or which of the set's. */
    guint uses;
    gboolean is_flipped; /* In any of those. */
} Cell;

typedef struct CellSet {
    int size[2];     /* In cells. A picture that repeats is repeated until it fills whole ones. */
    guint32 *grid;   /* Rows of cell << CELL_FLIP_BITS | flips. */
    GArray *cells;   /* Of Cell. The first is empty. */
    GArray *frames;  /* Of CellFrame. */
    GArray *timings; /* Of Timing. */
    gboolean
        timings_clash; /* Overlapping animations had too long a common period to be kept exact. */
} CellSet;

/* `path` is for messages. */
CellSet *cells_cut(const MapLayerSource *layer, const char *path, GError **error);
void cells_free(CellSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CellSet, cells_free)

static inline Cell *cell_at(const CellSet *set, guint index)
{
    return &g_array_index(set->cells, Cell, index);
}

static inline MapPixel *cell_pixels(const CellSet *set, guint index)
{
    return g_array_index(set->frames, CellFrame, cell_at(set, index)->first_frame).pixels;
}

/* What to exclusive-or a pixel's index with, to find it in a flipped cell. */
static inline guint flip_mask(guint flips)
{
    return (flips & DN_CELL_FLIP_X ? DN_CELL_SIDE - 1 : 0) |
           (flips & DN_CELL_FLIP_Y ? DN_CELL_PIXELS - DN_CELL_SIDE : 0);
}

/* The first of a layer's names, as a new string, for messages. */
char *layer_label(const MapLayerSource *layer);
