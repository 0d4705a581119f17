/* An open map. */
#pragma once

#include "gfx/map/stream.h"

#include <dn/map.h>

/* How far a clip has come. */
typedef struct DnClipTime {
    uint32_t frame;
    int32_t left; /* Milliseconds until the next. */
} DnClipTime;

typedef struct DnOpenLayer {
    DnMapLayer settings;
    const DnMapLayerData *data;
    DnStream stream; /* Unused for a bitmap. */
    DnClipTime *clips;
    bool needs_fill;
    uint32_t wave_phase; /* A turn is 2^32. */
    int shown_opacity;
} DnOpenLayer;

struct DnMap {
    DnParts parts;
    const DnMapHeader *header;
    DnFixed pace;
    DnFixed odd_milliseconds; /* The fraction that clips have not had yet. */
    bool was_shown;
    uint32_t edition; /* Of the assets, when the layers were opened. */
    DnArena storage;  /* For their tables. */
    int layer_count;
    DnOpenLayer layers[DN_MAP_MAX_LAYERS];
};

/* Opens the layers again if the asset has been replaced. */
void dn_map_refresh(DnMap *map);

bool dn_map_layer_is_bitmap(const DnMapLayerData *data);

/* Writes the first frame of each of a layer's clips. */
void dn_clips_start(const DnMap *map, DnOpenLayer *layer);

/* Moves every clip of a map on. */
void dn_clips_step(DnMap *map, DnFixed seconds);

/* Queues the line table of a layer that has one. `top` is the layer's row on the first line. */
void dn_lines_queue(DnOpenLayer *layer, int top, DnFixed seconds);
