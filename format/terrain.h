/*
 * A terrain's edges and objects. Big-endian, aligned to 4. The asset is a map (format/map.h), which
 * carries this as its extra data. Positions are 16.16 pixels, and offsets are bytes from the start.
 */
#pragma once

#include "format/scene.h"

#define DN_TERRAIN_MAGIC DN_MAGIC('D', 'T', 'E', 'R')

enum {
    DN_TERRAIN_VERSION = 1,
    DN_TERRAIN_CELL_SHIFT = 6,
    DN_TERRAIN_MAX_ITEMS = 65535,
    DN_TERRAIN_WAY_SHIFT = 2,  /* From 2.14 to 16.16. */
    DN_TERRAIN_SPAN_SHIFT = 8, /* From 8.8. */
    DN_TERRAIN_EDGE_REACH = 33,
    DN_TERRAIN_MARGIN = 256,    /* Edges this far beside or below the level are kept, */
    DN_TERRAIN_HEADROOM = 4096, /* and this far above it. */
};

enum { DN_EDGE_ON_A = 1, DN_EDGE_ON_B = 2, DN_EDGE_ONE_WAY = 4 };

/* Shorter than DN_TERRAIN_EDGE_REACH. A one-way edge that runs rightwards is solid from above. */
typedef struct DnTerrainEdge {
    int32_t x, y;
    int16_t span_x, span_y; /* To its other end, exactly. */
    int16_t way_x, way_y;   /* The same at length 1. */
    uint16_t length;        /* As the span. */
    uint16_t flags;
} DnTerrainEdge;

enum { DN_GADGET_SPRING, DN_GADGET_SWITCH, DN_GADGET_GROUND_SWITCH };
enum { DN_GADGET_KEEP_LAYER = 2 };
enum { DN_SPRING_HALF_WIDTH = 14, DN_SPRING_HEIGHT = 16 };

typedef struct DnTerrainGadget {
    int32_t x, y;
    int32_t size; /* A spring's speed; half a switch's height. */
    uint16_t angle, object;
    uint8_t kind;
    uint8_t layers[2]; /* After crossing leftwards, and rightwards. */
    uint8_t unused;
} DnTerrainGadget;

typedef struct DnTerrainProperty {
    uint32_t key, text; /* Offsets of strings. */
    int32_t number;     /* INT32_MIN if it is none. */
} DnTerrainProperty;

typedef struct DnTerrainPlaced {
    int32_t x, y;
    uint32_t type, properties; /* Offsets. */
    uint32_t property_count;
} DnTerrainPlaced;

typedef struct DnTerrain {
    uint32_t magic;
    uint16_t version;
    uint16_t width, height;
    uint16_t columns, rows; /* Of the grid. What is beyond it is in the nearest cell. */
    uint16_t edge_count, object_count;
    uint16_t unused;
    int32_t start_x, start_y;
    uint32_t edges, gadgets, objects;
    uint32_t starts; /* A uint32_t for each cell, and one more: indices into the items. */
    uint32_t items;  /* Each uint16_t is an edge, or from edge_count on a gadget. */
} DnTerrain;
