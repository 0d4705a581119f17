/* Where the layers of a profile are drawn: one small area, for one shape. */
#pragma once

#include "terrain/geometry.h"
#include "terrain/profile_layers.h"

typedef struct Canvas {
    const Profile *profile;
    const Geometry *geometry;
    ShapeKind shape_kind;
    Area area;
    guint8 *pixels; /* Palette indices. */
    gsize stride;
    bool silhouette;    /* Write 1 for what is solid, to cast a shadow. */
    Area mask_area;     /* Holds all that a layer may ask canvas_inside(). */
    const guint8 *mask; /* From geometry_mask(). */
    GArray *near;       /* Room for geometry_near(). */
    GHashTable *sides;  /* What canvas_outside_is_left() has found. */
} Canvas;

/* Rounded down, unlike C's. */
static inline int divide_down(int value, int divisor)
{
    return value / divisor - (value % divisor < 0);
}

static inline int wrap(int value, int period)
{
    return value - divide_down(value, period) * period;
}

/* The first pixel whose centre is at or beyond `edge`. */
static inline int first_pixel(double edge)
{
    return (int)ceil(edge - 0.5);
}

static inline const guint8 *canvas_mask_at(const Canvas *canvas, int x, int y)
{
    Area area = canvas->mask_area;
    return &canvas->mask[(y - area.top) * (area.right - area.left) + x - area.left];
}

static inline bool canvas_inside(const Canvas *canvas, int x, int y)
{
    return *canvas_mask_at(canvas, x, y);
}

/* Whether a base layer has a solid pixel at this place in the shape. */
bool canvas_has_base(const Canvas *canvas, int x, int y);

/* As geometry_outside_is_left(), which it asks only once for each segment. */
bool canvas_outside_is_left(const Canvas *canvas, guint segment);

/* The pixel is in the canvas's area. */
static inline void canvas_plot(const Canvas *canvas, const ProfileLayer *layer, int x, int y,
                               Texel texel)
{
    if (texel.alpha == 0 || (layer->crop != CROP_NONE && !canvas_inside(canvas, x, y)) ||
        (layer->crop == CROP_BASE && !canvas_has_base(canvas, x, y)))
        return;
    guint8 *pixel =
        &canvas->pixels[(y - canvas->area.top) * canvas->stride + x - canvas->area.left];
    const Profile *profile = canvas->profile;
    if (texel.alpha < TEXEL_OPAQUE && *pixel && !canvas->silhouette)
        *pixel = profile->nearest[texel_blend(texel, profile->palette.colours[*pixel])];
    else if (2 * texel.alpha > TEXEL_OPAQUE)
        *pixel = canvas->silhouette ? 1 : texel.index;
}

/* Copies the part of `art` that starts at (x, y) to `place`, as far as that is in the canvas. */
void canvas_stamp(const Canvas *canvas, const ProfileLayer *layer, const Art *art, int x, int y,
                  Area place);

/* The pixels that edges in `area` may matter to, which is also where the edges are that matter
 * there. */
static inline Area layer_spread(const ProfileLayer *layer, Area area)
{
    const ProfileLayer *drawn = layer->caster ? layer->caster : layer;
    int across =
        layer->extent - (drawn->kind == LAYER_PROPS ? drawn->extent - drawn->width / 2 - 1 : 0);
    return (Area){ area.left - across, area.top - layer->extent, area.right + across,
                   area.bottom + layer->extent };
}

/* Which of a sheet's variants belongs at a place of the layer's grid; -1 for none. */
int layer_variant(const ProfileLayer *layer, int column, int row);

/* Scatters three numbers over all of 32 bits. */
guint32 position_hash(int a, int b, guint32 seed);

void draw_layer(const Canvas *canvas, const ProfileLayer *layer);
void draw_panels(const Canvas *canvas, const ProfileLayer *layer);
void draw_props(const Canvas *canvas, const ProfileLayer *layer);
void draw_sheared(const Canvas *canvas, const ProfileLayer *layer);
void draw_bent(const Canvas *canvas, const ProfileLayer *layer);
void draw_corners(const Canvas *canvas, const ProfileLayer *layer);
