/* The parts of the reader of Tiled's maps. */
#pragma once

#include "import/tiled/document.h"
#include "import/tiled/tile_map.h"

/* The top bits of a tile's global id. */
#define GID_FLIP_X 0x80000000U
#define GID_FLIP_Y 0x40000000U
#define GID_DIAGONAL 0x20000000U /* On hexagons, a sixth of a turn, */
#define GID_THIRD_TURN 0x10000000U
#define GID_FLAGS 0xF0000000U

typedef enum Orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } Orientation;

typedef struct TileGrid {
    Orientation orientation;
    int size[2], tile[2];
    int staggered_axis, hexagon_side;
    gboolean staggers_even;
    int draws_towards[2]; /* 1 or -1. */
} TileGrid;

typedef struct Tileset {
    char *path; /* Of the file that holds it. */
    json_t *document;
    GHashTable *entries; /* From a tile's id to what the document says of it. */
    GHashTable *tiles;   /* From an id to its Tile, once it is used. */
    double offset[2];
    gboolean fits_grid, keeps_aspect;
} Tileset;

typedef struct TilesetUse {
    guint first_gid;
    Tileset *tileset;
} TilesetUse;

typedef struct Reader {
    const char *path;
    TileMap *map;
    TileGrid grid;
    GArray *uses;          /* Of TilesetUse: the map's. */
    GPtrArray *tilesets;   /* The map's and its templates'. */
    GHashTable *images;    /* By path and colour key. */
    GHashTable *templates; /* By path. */
    GHashTable *entity_of; /* From an object's id to one more than its index. */
    gsize stamp_count, image_pixels;
    PixelBox filled; /* By the tiles of tile layers. */
    gboolean has_tiles, is_infinite;
} Reader;

/* A tile as a global id names it. */
typedef struct TileUse {
    const Tileset *tileset;
    const Tile *tile;
    const json_t *entry; /* Or NULL. */
    guint32 flags;
} TileUse;

/* tileset.c */
void tileset_free(void *tileset);
gboolean reader_add_tileset(Reader *reader, json_t *entry, const char *file, GArray *uses,
                            GError **error);
gboolean reader_find_tile(Reader *reader, const GArray *uses, guint32 gid, TileUse *use,
                          GError **error);

/* The whole of the image that `holder`, which is in `file`, names. */
Tile *reader_image_tile(Reader *reader, const json_t *holder, const char *file, GError **error);

/* `file` names the file `name`, which is a `noun`. A new string, or NULL. */
char *reader_find_file(const char *file, const char *name, const char *noun, GError **error);

/* grid.c */
gboolean grid_read(const json_t *document, const char *path, TileGrid *grid, GError **error);
PixelBox grid_bounds(const TileGrid *grid);
void grid_cell_corner(const TileGrid *grid, int x, int y, double bottom_left[2]);
void grid_project(const TileGrid *grid, double point[2]); /* From an object's units to pixels. */

/* A tile whose unturned box of `size` has its bottom left at `corner`. */
Stamp grid_stamp(const TileGrid *grid, const TileUse *use, const double corner[2],
                 const double size[2]);

/* tile_layer.c, objects.c */
gboolean reader_read_tiles(Reader *reader, const json_t *document, TileLayer *layer,
                           GError **error);
gboolean reader_read_objects(Reader *reader, const json_t *document, TileLayer *layer,
                             GError **error);

void template_free(void *pointer);

/* Turns references among `properties` into entities' indices, or -1. */
void reader_resolve(const Reader *reader, json_t *properties);
