/*
 * A terrain level as its author edits it, and its text file. Units are pixels, +y down.
 *
 * These are plain structs: change them directly. Each array owns and frees what it holds.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define TERRAIN_EXTENSION "terrain"

enum {
    TERRAIN_FILE_VERSION = 1,
    TERRAIN_MAX_COORDINATE = 32000, /* Either way from 0; also of a handle, and of a side. */
    TERRAIN_MIN_SIDE = 64,
    TERRAIN_MAX_AREA = 1 << 27,
    TERRAIN_MAX_FILE = 32 << 20, /* Bytes. */
    TERRAIN_MAX_POINTS = 100000,
    TERRAIN_MAX_SHAPES = 10000,
    TERRAIN_MAX_OBJECTS = 10000,
    TERRAIN_MAX_PROPERTIES = 64,       /* Of one object. */
    TERRAIN_MAX_EDGE_LENGTH = 2000000, /* Of all edges; curves count along their handles. */
};

/*
 * How a line stood in the file, with the comments above it. The writer repeats it for as long as it
 * means the same. It is interned, so copy it freely; NULL is the usual spelling.
 */
typedef const char *Spelling;

/* Of one edge, or of all the edges of a shape. With both layers off, nothing collides. */
typedef enum EdgeFlags {
    EDGE_NOT_A = 1,   /* Not solid on collision layer A. */
    EDGE_NOT_B = 2,   /* Nor on B. */
    EDGE_ONE_WAY = 4, /* Solid from outside only; a line's outside is its upper side. On a whole
                         closed shape: only its floors are solid, and only from above. */
    EDGE_BARE = 8,    /* Gets no edge art. */
    EDGE_GHOST = EDGE_NOT_A | EDGE_NOT_B,
} EdgeFlags;

typedef struct TerrainPoint {
    int x, y;
    int in_x, in_y, out_x, out_y; /* Cubic handles, from the point. All 0 makes straight edges. */
    guint flags;                  /* EdgeFlags of the edge that starts here. */
    Spelling spelling;
} TerrainPoint;

typedef struct TerrainContour {
    GArray *points; /* Of TerrainPoint, either way round. Any number is allowed. */
    Spelling spelling;
} TerrainContour;

/* A closed shape is filled by the even-odd rule. One that is all EDGE_GHOST is scenery. */
typedef struct TerrainShape {
    bool open;           /* A line, which has one contour. */
    guint flags;         /* EdgeFlags, added to those of each edge. */
    GPtrArray *contours; /* Of TerrainContour: the outline, which is always there, then holes. */
    Spelling spelling;
    guint line; /* In the file, to keep shapes and objects in their order; 0 if new. */
} TerrainShape;

typedef struct TerrainProperty {
    char *key;   /* See terrain_is_name(). */
    char *value; /* One line of UTF-8. */
    Spelling spelling;
} TerrainProperty;

typedef struct TerrainObject {
    char *type; /* See terrain_is_name(). */
    int x, y;
    GArray *properties; /* Of TerrainProperty. */
    Spelling spelling;
    guint line;
} TerrainObject;

typedef struct TerrainLevel {
    char *profile; /* A stock profile's name, or a path from the level's folder. */
    int width, height;
    GPtrArray *shapes;  /* Of TerrainShape, from back to front. */
    GPtrArray *objects; /* Of TerrainObject. */

    /* For the writer. */
    Spelling version_spelling, profile_spelling, size_spelling;
    const char *ending; /* What follows the last statement; interned. NULL is a line end. */
    bool size_first;
} TerrainLevel;

/* Empty, with the default profile. */
TerrainLevel *terrain_level_new(int width, int height);
TerrainLevel *terrain_level_copy(const TerrainLevel *level);
void terrain_level_free(TerrainLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainLevel, terrain_level_free)

/* With one empty contour. */
TerrainShape *terrain_shape_new(bool open);
TerrainShape *terrain_shape_copy(const TerrainShape *shape);
void terrain_shape_free(TerrainShape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainShape, terrain_shape_free)

/* Adds an empty contour, and returns its points. */
GArray *terrain_shape_add_contour(TerrainShape *shape);

static inline GArray *terrain_shape_points(const TerrainShape *shape, guint contour)
{
    return ((TerrainContour *)shape->contours->pdata[contour])->points;
}

static inline TerrainPoint *terrain_point(const GArray *points, guint index)
{
    return &g_array_index(points, TerrainPoint, index);
}

/* Whether they differ in nothing but spelling. */
bool terrain_points_alike(const TerrainPoint *a, const TerrainPoint *b);

TerrainObject *terrain_object_new(const char *type, int x, int y);
TerrainObject *terrain_object_copy(const TerrainObject *object);
void terrain_object_free(TerrainObject *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TerrainObject, terrain_object_free)

/* NULL if it has no such property. */
const char *terrain_object_get(const TerrainObject *object, const char *key);

/* Changes a property in its place, or adds it last. A NULL value removes it. */
void terrain_object_set(TerrainObject *object, const char *key, const char *value);

/* Spellings count too: equal things are written alike. */
bool terrain_shape_equal(const TerrainShape *a, const TerrainShape *b);
bool terrain_object_equal(const TerrainObject *a, const TerrainObject *b);

/* Whether it may be an object's type or a property's key: 1 to 64 letters, digits, - and _. */
bool terrain_is_name(const char *text);

/* Whether the level is within the limits above. The reader refuses one that is not. */
gboolean terrain_level_check(const TerrainLevel *level, const char *path, GError **error);

/* `text` has "\n" line ends, as file_read_text() gives; `path` is for messages. */
TerrainLevel *terrain_level_parse(const char *text, const char *path, GError **error);
TerrainLevel *terrain_level_read(const char *path, GError **error);

/* The file's text, as a new string: what was parsed, byte for byte, except for what has changed. */
char *terrain_level_format(const TerrainLevel *level);
