/* A 2D map: layers of pictures put in their places, and objects. Units are pixels; +y is down. */
#pragma once

#include "import/entity2.h"
#include "import/image.h"

enum {
    TILE_MAP_MAX_STAMPS = 1 << 22,
    TILE_MAP_MAX_OBJECTS = 1 << 16,
    TILE_MAP_REACH = 32000, /* From the origin. */
};

/* A rectangle of an image, or an animation of others. */
typedef struct Tile {
    const Image *image;
    int x, y, width, height;
    guint frame_count;
    const struct Tile **frames;
    guint *durations; /* Milliseconds. */
} Tile;

/* A tile in its place: flipped, stretched to `size`, and then turned about its middle. */
typedef struct Stamp {
    const Tile *tile;
    double centre[2];
    float size[2];
    float rotation; /* Degrees, clockwise. */
    bool flips[2];
    bool is_object;
    bool has_class; /* It is an object that a game is likely to draw for itself. */
} Stamp;

typedef struct PixelBox {
    int min[2], max[2];
} PixelBox;

/* With all that the groups round it add. */
typedef struct TileLayer {
    char *name;
    GArray *stamps; /* Of Stamp, the lowest first. */
    double parallax[2];
    double offset[2]; /* Already in the stamps. */
    double opacity;
    Rgba tint;
    gboolean additive;
    gboolean repeats[2];
    PixelBox period; /* What repeats. */
    json_t *properties;
} TileLayer;

typedef struct TileMap {
    PixelBox bounds;
    gboolean from_tiled;
    double parallax_origin[2];
    gboolean has_background;
    Rgba background;
    GPtrArray *layers; /* Of TileLayer: those that are visible, the lowest first. */
    GArray *entities;  /* Of Entity2. */
    json_t *properties;
    GPtrArray *images, *tiles; /* All that stamps point to. */
} TileMap;

/* Whether the file looks like one of Tiled's maps in JSON. */
gboolean tile_map_is_json(const char *path);

/* A Tiled map in TMX or JSON, or an image, which becomes a map of one layer. */
TileMap *tile_map_load(const char *path, GError **error);
void tile_map_free(TileMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TileMap, tile_map_free)

/* Grows a box to hold another, or for the first sets it. */
void pixel_box_add(PixelBox *box, gboolean is_first, PixelBox more);

/* The pixels that a stamp may touch. */
PixelBox stamp_box(const Stamp *stamp);

/*
 * Paints a stamp as it is at `time`, in milliseconds, over `pixels`: the rows of `box`, with
 * premultiplied alpha. It is multiplied by `tint`, alpha and all.
 */
void stamp_paint(const Stamp *stamp, guint time, Rgba tint, PixelBox box, Rgba *pixels);

/* A property's colour: "#RRGGBB", "#AARRGGBB" or an array of three numbers. */
gboolean tile_map_colour(const json_t *value, Rgba *colour);
