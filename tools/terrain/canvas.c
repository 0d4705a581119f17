/* Bases and shadows, and what the other kinds of layer share. */
#include "terrain/canvas.h"

bool canvas_has_base(const Canvas *canvas, int x, int y)
{
    const Profile *profile = canvas->profile;
    for (guint i = 0; i < profile->layer_count; i++) {
        const ProfileLayer *layer = &profile->layers[i];
        if (layer->kind != LAYER_BASE || !(layer->on >> canvas->shape_kind & 1))
            continue;
        const Art *art = &layer->art[ART_BODY];
        Texel texel = art_at(art, wrap(x - layer->offset_x, art->width),
                             wrap(y - layer->offset_y, art->height));
        if (2 * texel.alpha > TEXEL_OPAQUE)
            return true;
    }
    return false;
}

bool canvas_outside_is_left(const Canvas *canvas, guint segment)
{
    Segment *key = &canvas->geometry->segments[segment];
    void *left;
    if (!g_hash_table_lookup_extended(canvas->sides, key, NULL, &left)) {
        left = geometry_outside_is_left(canvas->geometry, key) ? key : NULL;
        g_hash_table_insert(canvas->sides, key, left);
    }
    return left != NULL;
}

void canvas_stamp(const Canvas *canvas, const ProfileLayer *layer, const Art *art, int x, int y,
                  Area place)
{
    Area shown = area_intersect(place, canvas->area);
    for (int row = shown.top; row < shown.bottom; row++) {
        for (int column = shown.left; column < shown.right; column++)
            canvas_plot(canvas, layer, column, row,
                        art_at(art, x + column - place.left, y + row - place.top));
    }
}

guint32 position_hash(int a, int b, guint32 seed)
{
    guint32 hash = (guint32)a * 0x9E3779B1U + (guint32)b * 0x85EBCA77U + (seed + 1) * 0xC2B2AE3DU;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    return hash ^ hash >> 16;
}

int layer_variant(const ProfileLayer *layer, int column, int row)
{
    guint32 hash = position_hash(column, row, layer->seed);
    if ((int)(hash % 100) >= layer->chance)
        return -1;
    return (int)(hash / 100) % (layer->art[ART_BODY].width / layer->width);
}

static void draw_base(const Canvas *canvas, const ProfileLayer *layer)
{
    const Art *art = &layer->art[ART_BODY];
    Area area = area_intersect(canvas->area, canvas->geometry->bounds);
    if (area_is_empty(area))
        return;
    for (int y = area.top; y < area.bottom; y++) {
        const Texel *row = &art->texels[wrap(y - layer->offset_y, art->height) * art->width];
        const guint8 *inside = canvas_mask_at(canvas, area.left, y);
        int u = wrap(area.left - layer->offset_x, art->width);
        for (int x = area.left; x < area.right; x++, u = u + 1 < art->width ? u + 1 : 0) {
            if (*inside++)
                canvas_plot(canvas, layer, x, y, row[u]);
        }
    }
}

/* The shadow is the caster's own pixels, moved, so there is none without them. */
static void draw_shadow(const Canvas *canvas, const ProfileLayer *layer)
{
    Area area = canvas->area;
    Canvas cast = *canvas;
    cast.area = (Area){ area.left - layer->offset_x, area.top - layer->offset_y,
                        area.right - layer->offset_x, area.bottom - layer->offset_y };
    cast.stride = area.right - area.left;
    cast.silhouette = true;
    g_autofree guint8 *solid = cast.pixels = g_malloc0(cast.stride * (area.bottom - area.top));
    draw_layer(&cast, layer->caster);
    for (int y = area.top, i = 0; y < area.bottom; y++) {
        for (int x = area.left; x < area.right; x++) {
            if (solid[i++])
                canvas_plot(canvas, layer, x, y, layer->art[ART_BODY].texels[0]);
        }
    }
}

void draw_layer(const Canvas *canvas, const ProfileLayer *layer)
{
    switch (layer->kind) {
    case LAYER_BASE:
        draw_base(canvas, layer);
        break;
    case LAYER_PANELS:
        draw_panels(canvas, layer);
        break;
    case LAYER_PROPS:
        draw_props(canvas, layer);
        break;
    case LAYER_SHADOW:
        draw_shadow(canvas, layer);
        break;
    default:
        (layer->sheared ? draw_sheared : draw_bent)(canvas, layer);
        draw_corners(canvas, layer);
    }
}
