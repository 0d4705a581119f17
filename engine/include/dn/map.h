/*
 * dn/map.h: scrolling backgrounds, and the things that the artist placed on them. Master SH-2 only.
 *
 *     DnMap *map;
 *     DN_CHECK(dn_map_open(ASSET_MOOR, &map));
 *     ...
 *     DnCamera2 camera = dn_camera2_centred(hero, dn_screen_size(), dn_map_bounds(map));
 *     dn_map_draw(frame, map, camera);
 *
 * VDP2 draws a map's layers, so they cost VDP1 nothing, and sprites and 3D views go among them.
 */
#pragma once

#include <dn/entity.h>
#include <dn/frame.h>
#include <dn/palette.h>
#include <dn/scene.h>
#include <dn/screen.h>

typedef struct DnMap DnMap;

/**
 * Opens a map that is loaded. It takes up to 16 KiB of the scene arena for each layer, and must be
 * opened again after a scene is loaded.
 *
 * Returns DN_OK, DN_ERR_NO_RAM, DN_ERR_ARGUMENT if the screen is larger than the map's option
 * `screen`, or an error of dn_asset_find() or dn_palette_cycle(). On failure *out is NULL.
 */
DnResult dn_map_open(DnAssetId asset, DnMap **out);

/**
 * Shows the map in this frame, as `camera` sees it, and moves its animations on. A frame shows one
 * map. A camera that jumps, by more than about 64 pixels, makes a cut, which may take a few fields.
 */
void dn_map_draw(DnFrame *frame, DnMap *map, DnCamera2 camera);

/** The map's extent in the world. Only an infinite Tiled map starts anywhere but at 0, 0. */
DnRect dn_map_bounds(const DnMap *map);

/** Whether the map has the option `camera`; if so, sets *out to it. */
bool dn_map_start(const DnMap *map, DnCamera2 *out);

/* Layers */

/** A sine wave that runs down a layer and shifts each line: fog, water, heat. */
typedef struct DnRipple {
    DnVec2 height;  /* Pixels each way, across and down. Held to the layer's reach. */
    DnFixed length; /* Lines from crest to crest; at least 2. */
    DnFixed speed;  /* Crests a second. */
} DnRipple;

/** Starts as the artist set it. Change it at will. */
typedef struct DnMapLayer {
    DnVec2 parallax; /* How far it moves when the camera moves by 1. */
    DnVec2 offset;   /* Moves it right and down. */
    DnVec2 drift;    /* Pixels a second, added to `offset`: for layers that repeat. */
    DnFixed opacity; /* 0 (hidden) to DN_FIXED_ONE, in 32 steps. */
    bool additive;   /* Adds its colours to what is behind it, whatever opacity above 0 it has. */

    /* These need a layer that was built with a wave or `line-scroll`, which sets its reach. */
    DnRipple wave;
    const int16_t *line_shifts; /* NULL, or for each line of the screen, pixels to the right. */
} DnMapLayer;

/** Up to 4. Neighbours in the file that move and look alike have become one. */
int dn_map_layer_count(const DnMap *map);

/** Layer 0 is the farthest. `index` is below the count. It lives as long as the map. */
DnMapLayer *dn_map_layer(DnMap *map, int index);

/** The index of the layer that holds the file's layer of this name, or -1. */
int dn_map_find_layer(const DnMap *map, const char *name);

/** A layer's colours, for dn/palette.h. Empty for a layer of direct colour. */
DnPalette dn_map_layer_palette(const DnMap *map, int index);

/**
 * Where a bitmap's pixels are, row after row, for dn_vdp2_queue_vram(). A pixel of one byte is 0
 * for a hole, or else the low byte of a colour RAM entry in dn_map_layer_palette().
 */
typedef struct DnBitmap {
    uint32_t address;
    uint16_t width, height;
    uint8_t pixel_bytes; /* 2: DN_RGB colours, or 0 for a hole. */
} DnBitmap;

/** Whether a layer is a bitmap, which a game can draw on; if so, sets *out. */
bool dn_map_layer_bitmap(const DnMap *map, int index, DnBitmap *out);

/** Multiplies the pace of animated tiles, waves and drift. Up to 16; starts at 1, and 0 pauses. */
void dn_map_set_pace(DnMap *map, DnFixed pace);

/* Entities */

/**
 * As an entity's index: the map itself, for its own properties. If the map is largely blank, the
 * points of its outline lead past what is drawn on it.
 */
#define DN_MAP_ITSELF (-1)

typedef enum DnShape {
    DN_SHAPE_POINT,
    DN_SHAPE_RECTANGLE,
    DN_SHAPE_ELLIPSE,
    DN_SHAPE_POLYGON,
    DN_SHAPE_POLYLINE,
    DN_SHAPE_TILE,
    DN_SHAPE_TEXT, /* Its words are the property "text". */
} DnShape;

/** What a map knows of an entity beyond DnEntity. It lives as long as the map. */
typedef struct DnOutline {
    DnShape shape;
    const DnVec2 *points; /* In the world: a polygon's or polyline's, else NULL. */
    int point_count;
    const char *layer; /* The name of its object layer. */
    bool flipped;      /* A tile object, from left to right. */
} DnOutline;

/** Every object of the file, visible or not, in the file's order. */
int dn_map_entity_count(const DnMap *map);

/**
 * `type` is the object's class, or else its tile's, or
 * else its name, in lower case. `position` is the point that Tiled shows as its X and Y; `yaw` is
 * its rotation, clockwise. Rectangles, ellipses and polygons are triggers.
 */
DnEntity dn_map_entity(const DnMap *map, int index);
DnOutline dn_map_entity_outline(const DnMap *map, int index);

/** The first entity from `first` on whose type or name is `word`, or -1. */
int dn_map_find_entity(const DnMap *map, const char *word, int first);

/**
 * A number or boolean among an entity's properties, which include its template's and its tile's. A
 * colour is three elements, from 0 to 255; an object reference is that entity's index, as 16.16; a
 * member of a class is "property.member". `element` is otherwise 0.
 */
DnFixed dn_map_entity_number(const DnMap *map, int index, const char *property, int element,
                             DnFixed fallback);

/** The same for text. */
const char *dn_map_entity_text(const DnMap *map, int index, const char *property, int element,
                               const char *fallback);

/** What another kind of asset that is built on a map keeps with it, 4-byte aligned; or NULL. */
const void *dn_map_extra(const DnMap *map, uint32_t *size);
