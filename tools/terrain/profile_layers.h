/* A loaded profile, as the decorator sees it. */
#pragma once

#include "base/option.h"
#include "terrain/profile.h"

enum { PROFILE_MAX_LAYERS = 32, TEXEL_OPAQUE = 16, COLOUR_CODES = 1 << 15, DEGREES = 360 };

typedef struct Texel {
    guint16 colour; /* 15 bits. */
    guint8 alpha;   /* 0 to TEXEL_OPAQUE. */
    guint8 index;   /* The nearest in the palette. */
} Texel;

/* A picture that was not given has no width. */
typedef struct Art {
    int width, height;
    Texel *texels;
} Art;

typedef enum LayerKind {
    LAYER_BASE,
    LAYER_EDGE,
    LAYER_PILLARS,
    LAYER_PANELS,
    LAYER_PROPS,
    LAYER_SHADOW,
    LAYER_BACKDROP, /* Only a section of the file: it becomes a Backdrop. */
    LAYER_KINDS,
} LayerKind;

/* The pictures of edges and pillars run along x, with the outside at the top. */
typedef enum ArtRole {
    ART_BODY,
    ART_START,
    ART_END,
    ART_OUTER_CORNER,
    ART_INNER_CORNER,
    ART_ROLES,
} ArtRole;

typedef enum Crop { CROP_NONE, CROP_SHAPE, CROP_BASE } Crop;
typedef enum ShapeKind { SHAPE_GROUND, SHAPE_PLATFORM, SHAPE_SCENERY, SHAPE_LINE } ShapeKind;
typedef enum EdgeKind { EDGE_FLOOR, EDGE_WALL, EDGE_CEILING, EDGE_KINDS } EdgeKind;

typedef struct ProfileLayer ProfileLayer;

struct ProfileLayer {
    LayerKind kind;
    guint on; /* 1 << ShapeKind */
    Crop crop;
    Art art[ART_ROLES];
    int offset_x, offset_y;

    /* Along edges. */
    bool angles[DEGREES]; /* By where the outside lies, clockwise from up. */
    bool sheared;
    int outside;              /* Rows of the picture that lie outside the edge. */
    int shift[2][EDGE_KINDS]; /* How much longer the start and the end get, by what comes next. */
    int min_length;
    int lookout; /* How far along the outline a run's ends matter. */

    /* Panels and props. */
    int width, height, margin, spacing, chance;
    guint32 seed;

    const ProfileLayer *caster; /* Of a shadow. */
    int extent;                 /* How far from an edge it may draw, or look at the shape. */
};

struct Profile {
    ProfileLayer layers[PROFILE_MAX_LAYERS];
    guint layer_count;
    int extent;      /* The largest of the layers'. */
    int mask_margin; /* How far from a pixel a layer may look at the shape. */
    ProfilePalette palette;
    guint8 nearest[COLOUR_CODES];
    Rgba sky;
    Backdrop backdrops[PROFILE_MAX_BACKDROPS];
    guint backdrop_count;
};

/* The words of a section's heading, by LayerKind. */
extern const char *const layer_kind_names[LAYER_KINDS];

Options *layer_options_new(LayerKind kind);

/* Fills in a layer of which the kind is set; all but the caster of a shadow. */
gboolean layer_load(ProfileLayer *layer, const Options *options, GError **error);

/* Chooses up to `colours` for the art and for its blends, and gives each texel its index. */
void profile_choose_colours(Profile *profile, guint colours);

/* Makes each pixel clear, or one of up to 255 of the console's colours. */
void picture_reduce(Image *picture);

static inline Rgba option_rgba(const Options *options, const char *name)
{
    int rgb = option_int(options, name);
    return (Rgba){ (guint8)(rgb >> 16), (guint8)(rgb >> 8), (guint8)rgb, 255 };
}

static inline Texel texel_from_rgba(Rgba colour)
{
    return (Texel){ rgba_to_rgb555(colour), (guint8)((colour.a * TEXEL_OPAQUE + 127) / 255), 0 };
}

static inline guint16 texel_blend(Texel texel, guint16 under)
{
    guint blend = 0;
    for (int shift = 0; shift < 15; shift += 5) {
        guint sum = (texel.colour >> shift & 31) * texel.alpha +
                    (under >> shift & 31) * (TEXEL_OPAQUE - texel.alpha);
        blend |= (sum + TEXEL_OPAQUE / 2) / TEXEL_OPAQUE << shift;
    }
    return (guint16)blend;
}

static inline Texel art_at(const Art *art, int x, int y)
{
    return art->texels[y * art->width + x];
}

/* Floors and ceilings slope by up to FLOOR_LIMIT degrees. */
enum { FLOOR_LIMIT = 50 };

static inline EdgeKind edge_kind(int angle)
{
    int from_up = MIN(angle, DEGREES - angle);
    if (from_up <= FLOOR_LIMIT)
        return EDGE_FLOOR;
    return from_up >= DEGREES / 2 - FLOOR_LIMIT ? EDGE_CEILING : EDGE_WALL;
}
