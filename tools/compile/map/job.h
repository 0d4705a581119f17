/* A map on its way to the console's form. It is planned in a copy of the scene's memory map. */
#pragma once

#include "compile/map/cells.h"
#include "compile/memory.h"
#include "saturn/vdp2_describe.h"

/* The owner of the map's blocks in that copy. */
#define MAP_OWNER "map"

typedef struct LayerJob {
    const MapLayerSource *source;
    char *label;
    CellSet *set;
    gboolean is_bitmap;

    /* Colours */
    DnVdp2Depth depth;
    guint first_colour, colour_count;
    guint16 *colours;
    guint source_colours; /* How many the picture had. */
    gboolean is_reduced;
    guint8 *indices;  /* For each pixel of each of the set's frames; NULL for direct colour. */
    guint8 *palettes; /* For each cell, in sixteens of colours. */

    /* Cells in VRAM */
    int reach[2];
    gboolean is_ring_wide;
    guint *order; /* The set's cells, by their claim to be resident; then by their number. */
    guint pinned; /* The empty cell and those that are animated come first, and are resident. */
    guint resident, slots;

    DnVdp2Layer layer;
    DnVdp2LayerDesc desc;
    GByteArray *upload; /* Its resident cells, or its bitmap. */
} LayerJob;

typedef struct MapJob {
    const MapSource *source;
    const char *path;
    MemoryMap *room;
    gsize shares[DN_MEMORY_COUNT];
    int screen[2];
    gboolean beside_sky, beside_floor;
    guint most_direct, direct_layers; /* Layers whose pixels are colours, for want of palettes. */
    gboolean has_start;
    double start[2];

    LayerJob layers[DN_MAP_MAX_LAYERS];
    guint layer_count;
    DnVdp2Layer text_layer;
    gboolean text_fits; /* On that layer. */

    GByteArray *parts[2]; /* By DnMemory. */
} MapJob;

/* colours.c: gives each layer its palettes and indices. */
gboolean map_share_colours(MapJob *job, GError **error);

/* priorities.c: gives each layer, and text, one of the chip's layers and a priority. */
gboolean map_assign_layers(MapJob *job, GError **error);

/* residence.c: chooses which cells stay in VRAM, and has them placed. */
gboolean map_share_vram(MapJob *job, GError **error);

/* banks.c: places the layers, as their descs size them, so that legal access patterns exist. */
gboolean map_place_layers(MapJob *job);

/* The bytes of a layer's names, or of its bitmap; and of its line table. */
gsize layer_fixed_bytes(const MapJob *job, const LayerJob *layer);
gsize layer_line_bytes(const MapJob *job, const LayerJob *layer);

/* write.c: fills the parts and the layers' uploads. */
void map_write(MapJob *job);

/* Adds to the part in `memory` while its share lasts, and else to the other. */
DnLink map_put(MapJob *job, DnMemory memory, const void *data, gsize size);

/* sights.c: returns places, as double[2]; none if the map is mostly filled. */
GArray *map_find_sights(const MapJob *job);

/* entities.c */
DnLink map_put_entities(MapJob *job);

/* write_cells.c: fills in what `data` says about a layer of cells, in the host's byte order. */
void map_put_cells(MapJob *job, const LayerJob *layer, DnMapLayerData *data);

/* blocks.c: the same for its grid of codes. */
void map_put_blocks(MapJob *job, const guint16 *codes, const int size[2], DnMapLayerData *data);

static inline gsize layer_cell_bytes(const LayerJob *layer)
{
    return dn_cell_units(layer->depth) * DN_CHARACTER_UNIT;
}

static inline const guint8 *layer_indices(const LayerJob *layer, guint cell)
{
    return layer->indices + (gsize)cell_at(layer->set, cell)->first_frame * DN_CELL_PIXELS;
}
