/*
 * Makes a map for dn/map.h out of pictures of any size, which it asks for piece by piece. It finds
 * palettes, shares equal cells, compresses what does not fit in VRAM, and plans banks and
 * priorities. A layer of up to 255 colours always shows exactly the pixels that it was given.
 */
#pragma once

#include "compile/asset.h"
#include "format/map.h"
#include "import/entity2.h"

/* 0 is a hole; anything else is MAP_OPAQUE and a 15-bit colour. */
typedef guint16 MapPixel;
#define MAP_OPAQUE 0x8000

typedef struct MapRegion {
    int x, y, width, height;
} MapRegion;

/*
 * Paints a region of a layer's picture, at a time in milliseconds, over `pixels`: holes, in rows of
 * `region.width`. Regions are at most MAP_REGION_SIDE a side and lie within the picture. Called
 * from several threads at once.
 */
typedef void MapPainter(void *user, MapRegion region, guint time, MapPixel *pixels);
enum { MAP_REGION_SIDE = 256, MAP_LAYERS_IN_ERRORS = 16 };

/* A part of a layer that changes with time. */
typedef struct MapAnimation {
    MapRegion region;
    const guint *durations; /* Of each frame, in milliseconds. */
    guint frame_count;
} MapAnimation;

/* What a layer is in front of. Layers come in this order. */
typedef enum MapDepth {
    MAP_DEPTH_FAR = -1, /* Only a 3D sky: it is behind the rotating floor. */
    MAP_DEPTH_BACK,     /* The floor. */
    MAP_DEPTH_MIDDLE,   /* Also sprites that are drawn with DN_PIXEL_BLEND. */
    MAP_DEPTH_FRONT,    /* All sprites. */
} MapDepth;

typedef struct MapCycle {
    guint16 colours[DN_MAP_CYCLE_COLOURS]; /* 15 bits. */
    guint count;                           /* 0: no cycle. */
    double speed;                          /* Steps a second. */
} MapCycle;

/* Zero is the default for everything after `user`, apart from `parallax`. */
typedef struct MapLayerSource {
    const char *name;  /* Several names have "\n" between them. */
    int width, height; /* Up to DN_MAP_MAX_SIDE. */
    MapPainter *paint;
    void *user;

    double parallax[2]; /* 1, 1 moves with the world. */
    int origin[2];      /* Where the picture's top left corner is. */
    gboolean repeats[2];
    MapDepth depth;
    double transparency; /* 0 to 1. */
    gboolean additive;
    double drift[2];       /* Pixels a second. */
    double wave_height[2]; /* As DnRipple. */
    double wave_length, wave_speed;
    int line_reach; /* How many pixels DnMapLayer.line_shifts may move a line. */
    gboolean bitmap;
    MapCycle cycles[DN_MAP_LAYER_CYCLES];
    const MapAnimation *animations;
    guint animation_count;
} MapLayerSource;

typedef struct MapSource {
    MapRegion bounds;
    const MapLayerSource *layers; /* The farthest first. Over DN_MAP_MAX_LAYERS is an error. */
    guint layer_count;
    /*
     * Every layer is at its origin when the camera is at 0, 0; or with `centred`, as in Tiled, when
     * the middle of the screen is at `parallax_origin`.
     */
    gboolean centred;
    double parallax_origin[2];
    gboolean has_back;
    guint16 back[2];        /* The 15-bit colours of the first and last lines behind it all. */
    const GArray *entities; /* Of Entity2, or NULL. */
    json_t *properties;     /* The map's own, or NULL. */
    GBytes *extra;          /* For dn_map_extra(), or NULL. It goes in high RAM. */
} MapSource;

/* List this among the options of a kind that calls map_compile(). */
extern const OptionSpec map_options[];

/* Stores the whole asset. Its kind is ASSET_ELASTIC, with DN_MAP_MAGIC and DN_MAP_VERSION. */
gboolean map_compile(AssetBuild *build, const MapSource *source, GError **error);

typedef struct MapUsage {
    gsize ram, vram; /* Bytes. Work RAM is high and low together. */
    guint colours;   /* Entries of colour RAM. */
    guint cells;     /* Distinct ones. */
} MapUsage;

/*
 * What map_compile() would take with the console to itself, whether or not that fits in work RAM.
 * It is exact, and as slow: call it from a thread. `name` is for messages.
 */
gboolean map_measure(const MapSource *source, const char *name, MapUsage *usage, GError **error);
