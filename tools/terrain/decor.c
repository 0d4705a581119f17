#include "terrain/decor.h"

#include "terrain/stroke.h"

enum { TILE_SIDE = 256 };

typedef struct Dressed {
    TerrainShape *shape; /* A copy, to tell what changes. */
    Geometry *geometry;
} Dressed;

struct Decor {
    Profile *profile;
    Dressed *shapes;
    guint count;
};

static void dressed_clear(Dressed *dressed)
{
    terrain_shape_free(dressed->shape);
    geometry_free(dressed->geometry);
}

Decor *decor_new(const TerrainLevel *level, Profile *profile)
{
    Decor *decor = g_new0(Decor, 1);
    decor->profile = profile_ref(profile);
    decor_update(decor, level);
    return decor;
}

void decor_free(Decor *decor)
{
    if (!decor)
        return;
    for (guint i = 0; i < decor->count; i++)
        dressed_clear(&decor->shapes[i]);
    g_free(decor->shapes);
    profile_unref(decor->profile);
    g_free(decor);
}

const Geometry *decor_geometry(const Decor *decor, guint shape)
{
    return decor->shapes[shape].geometry;
}

/* Holds the points from `first` up to `end`, with the edges into and out of each. */
static Area points_area(const GArray *points, guint first, guint end, bool open)
{
    Area area = { 0 };
    for (guint i = first, count = points->len; count > 0 && i <= end; i++) {
        if (!open || (i > 0 && i < count))
            area = area_union(area, edge_area(terrain_point(points, (i + count - 1) % count),
                                              terrain_point(points, i % count)));
    }
    return area;
}

static Area contour_change(const GArray *a, const GArray *b, bool open)
{
    guint least = MIN(a->len, b->len), head = 0, tail = 0;
    while (head < least && terrain_points_alike(terrain_point(a, head), terrain_point(b, head)))
        head++;
    if (head == least && a->len == b->len)
        return (Area){ 0 };
    while (head + tail < least && terrain_points_alike(terrain_point(a, a->len - 1 - tail),
                                                       terrain_point(b, b->len - 1 - tail)))
        tail++;
    return area_union(points_area(a, head, a->len - tail, open),
                      points_area(b, head, b->len - tail, open));
}

static ShapeKind shape_kind(const Geometry *geometry)
{
    if (geometry->open)
        return SHAPE_LINE;
    if ((geometry->flags & EDGE_GHOST) == EDGE_GHOST)
        return SHAPE_SCENERY;
    return geometry->flags & EDGE_ONE_WAY ? SHAPE_PLATFORM : SHAPE_GROUND;
}

/* The pixels that may differ when a shape's edges and filling have changed only within `changed`.
 */
static Area spread(const Profile *profile, const Geometry *geometry, Area changed)
{
    Area dirty = { 0 };
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    geometry_near(geometry, changed, near);
    for (guint i = 0; i < profile->layer_count && !area_is_empty(changed); i++) {
        const ProfileLayer *layer = &profile->layers[i],
                           *drawn = layer->caster ? layer->caster : layer;
        if (!(layer->on >> shape_kind(geometry) & 1))
            continue;
        Area area = drawn->lookout ? strokes_affected(geometry, drawn, changed, near) : changed;
        dirty = area_union(dirty, layer_spread(layer, area));
    }
    return dirty;
}

static Area whole_area(const Profile *profile, const Dressed *dressed)
{
    return dressed && dressed->geometry->count
               ? area_grow(dressed->geometry->bounds, profile->extent)
               : (Area){ 0 };
}

/* The old edges and the new close a loop, and only inside that does the filling change. */
static Area shape_change(const Profile *profile, const Dressed *old, const Dressed *new)
{
    if (!old || !new || old->shape->open != new->shape->open ||
        old->shape->flags != new->shape->flags ||
        old->shape->contours->len != new->shape->contours->len ||
        old->geometry->leftward != new->geometry->leftward)
        return area_union(whole_area(profile, old), whole_area(profile, new));
    Area area = { 0 };
    for (guint i = 0; i < old->shape->contours->len; i++)
        area =
            area_union(area, contour_change(terrain_shape_points(old->shape, i),
                                            terrain_shape_points(new->shape, i), old->shape->open));
    return spread(profile, new->geometry, area);
}

Area decor_update(Decor *decor, const TerrainLevel *level)
{
    g_autofree Dressed *old = decor->shapes;
    guint old_count = decor->count, count = level->shapes->len, tail = 0;
    TerrainShape **shapes = (TerrainShape **)level->shapes->pdata;
    decor->shapes = g_new(Dressed, count);
    decor->count = count;
    /* Matching from the end first keeps the shapes that follow one that came or went. */
    for (; tail < MIN(count, old_count); tail++) {
        if (!terrain_shape_equal(old[old_count - 1 - tail].shape, shapes[count - 1 - tail]))
            break;
        decor->shapes[count - 1 - tail] = old[old_count - 1 - tail];
    }
    Area changed = { 0 };
    for (guint i = 0; i < MAX(count, old_count) - tail; i++) {
        Dressed *before = i < old_count - tail ? &old[i] : NULL;
        Dressed *after = i < count - tail ? &decor->shapes[i] : NULL;
        if (before && after && terrain_shape_equal(before->shape, shapes[i])) {
            *after = *before;
            continue;
        }
        if (after)
            *after = (Dressed){ terrain_shape_copy(shapes[i]), geometry_new(shapes[i]) };
        changed = area_union(changed, shape_change(decor->profile, before, after));
        if (before)
            dressed_clear(before);
    }
    return changed;
}

/* Narrows the canvas to what the shape can touch. */
static void draw_shape(Canvas canvas, const Geometry *geometry)
{
    const Profile *profile = canvas.profile;
    Area area = area_intersect(canvas.area, area_grow(geometry->bounds, profile->extent));
    if (area_is_empty(area))
        return;
    canvas.pixels += (area.top - canvas.area.top) * canvas.stride + area.left - canvas.area.left;
    canvas.area = area;
    Area around = canvas.mask_area = area_grow(area, profile->mask_margin);
    geometry_near(geometry, area_grow(area, profile->extent), canvas.near);
    if (canvas.near->len == 0 &&
        !geometry_contains(geometry, (Vec2){ (float)area.left, (float)area.top }))
        return;
    g_autofree guint8 *mask = g_malloc((around.right - around.left) * (around.bottom - around.top));
    geometry_mask(geometry, around, mask);
    canvas.mask = mask;
    canvas.geometry = geometry;
    canvas.shape_kind = shape_kind(geometry);
    for (guint i = 0; i < profile->layer_count; i++) {
        if (profile->layers[i].on >> canvas.shape_kind & 1)
            draw_layer(&canvas, &profile->layers[i]);
    }
}

void decor_render_indices(const Decor *decor, Area area, guint8 *indices, gsize stride)
{
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) sides = g_hash_table_new(NULL, NULL);
    Canvas canvas = { decor->profile, .stride = stride, .near = near, .sides = sides };
    for (int y = area.top; y < area.bottom; y++)
        memset(indices + (y - area.top) * stride, 0, area.right - area.left);
    for (int y = area.top; y < area.bottom; y += TILE_SIDE) {
        for (int x = area.left; x < area.right; x += TILE_SIDE) {
            canvas.area = area_intersect(area, (Area){ x, y, x + TILE_SIDE, y + TILE_SIDE });
            canvas.pixels = indices + (y - area.top) * stride + (x - area.left);
            for (guint i = 0; i < decor->count; i++)
                draw_shape(canvas, decor->shapes[i].geometry);
        }
    }
}

void decor_render(const Decor *decor, int x, int y, Image *image)
{
    gsize size = (gsize)image->width * image->height;
    g_autofree guint8 *indices = g_malloc0(size);
    decor_render_indices(decor, (Area){ x, y, x + image->width, y + image->height }, indices,
                         image->width);
    const ProfilePalette *palette = &decor->profile->palette;
    Rgba colours[256] = { 0 };
    for (guint i = 1; i < palette->count; i++)
        colours[i] = rgba_from_rgb555(palette->colours[i]);
    for (gsize i = 0; i < size; i++)
        image->pixels[i] = colours[indices[i]];
}
