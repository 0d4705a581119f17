/* Made-up layers for the map compiler, and what a compiled map leaves in the console's memories. */
#pragma once

#include "compile/job.h"
#include "compile/map/map.h"
#include "format/vdp2.h"
#include "gfx/map/stream.h"

/* Square tiles, each one of `kinds` and flipped at random. */
typedef struct Mosaic {
    guint32 seed;
    int tile, kinds, colours;
} Mosaic;

MapPixel mosaic_pixel(const Mosaic *mosaic, int x, int y);

/* `mosaic` is retained. */
MapLayerSource mosaic_layer(const Mosaic *mosaic, int width, int height);

/* With only `vram` bytes of VDP2's memory on offer, or 0 for all. `settings` may be NULL. */
AssetOutput *compile_map_source(const MapSource *source, const char *const *settings, guint32 vram,
                                GError **error);

typedef struct LoadedMap {
    DnParts parts;
    const DnMapHeader *header;
    guint8 vram[DN_VDP2_VRAM_BYTES], colours[2 * DN_CRAM_COLOURS];
} LoadedMap;

/* It points into `output`. Free it with g_free(). */
LoadedMap *loaded_map_new(const AssetOutput *output);

/* What VDP2 shows of a layer of cells at a pixel of its ring of names. */
MapPixel loaded_map_pixel(const LoadedMap *map, guint layer, int x, int y);
