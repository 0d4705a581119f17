#include "compile/map/collage.h"

#include "base/error.h"

#include <math.h>

/* All the stamps of a layer together; more would take minutes to paint. */
#define MAX_PAINTED_PIXELS 2e9

typedef struct Part {
    const TileLayer *layer;
    Rgba tint;
} Part;

typedef struct Piece {
    guint32 part, stamp;
} Piece;

struct Collage {
    GArray *parts;
    GString *names;
    gboolean has_under;
    Rgba under;
    PixelBox box;
    int across;
    GPtrArray *squares; /* For each region of the picture, the Pieces that touch it. */
    GArray *animations;
};

Collage *collage_new(const Rgba *under)
{
    Collage *collage = g_new(Collage, 1);
    *collage = (Collage){ g_array_new(FALSE, FALSE, sizeof(Part)),
                          g_string_new(NULL),
                          under != NULL,
                          under ? *under : RGBA_WHITE,
                          .squares = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                          .animations = g_array_new(FALSE, FALSE, sizeof(MapAnimation)) };
    return collage;
}

void collage_free(Collage *collage)
{
    g_array_unref(collage->parts);
    g_string_free(collage->names, TRUE);
    g_ptr_array_unref(collage->squares);
    g_array_unref(collage->animations);
    g_free(collage);
}

void collage_add(Collage *collage, const TileLayer *layer, double alpha)
{
    Part part = { layer, layer->tint };
    part.tint.a = (guint8)lround(255 * alpha);
    g_string_append_printf(collage->names, "%s%s", collage->parts->len ? "\n" : "", layer->name);
    g_array_append_val(collage->parts, part);
}

static MapPixel flatten(const Collage *collage, Rgba pixel)
{
    if (pixel.a < (collage->has_under ? 1 : 128))
        return 0;
    if (pixel.a < 255 && collage->has_under) {
        guint rest = 255 - pixel.a;
        const Rgba *under = &collage->under;
        pixel = (Rgba){ pixel.r + (under->r * rest + 127) / 255,
                        pixel.g + (under->g * rest + 127) / 255,
                        pixel.b + (under->b * rest + 127) / 255, 255 };
    } else if (pixel.a < 255) {
        pixel = (Rgba){ MIN(pixel.r * 255 / pixel.a, 255), MIN(pixel.g * 255 / pixel.a, 255),
                        MIN(pixel.b * 255 / pixel.a, 255), 255 };
    }
    return MAP_OPAQUE | rgba_to_rgb555(pixel);
}

/* `region` lies within one square. `pixels` has rows of `stride`. */
static void paint_in_square(const Collage *collage, MapRegion region, guint time, MapPixel *pixels,
                            int stride)
{
    const GArray *pieces =
        collage->squares
            ->pdata[region.y / MAP_REGION_SIDE * collage->across + region.x / MAP_REGION_SIDE];
    if (!pieces->len)
        return;
    int left = collage->box.min[0] + region.x, top = collage->box.min[1] + region.y;
    PixelBox box = { { left, top }, { left + region.width, top + region.height } };
    g_autofree Rgba *painted = g_new0(Rgba, (gsize)region.width * region.height);
    for (guint i = 0; i < pieces->len; i++) {
        Piece piece = g_array_index(pieces, Piece, i);
        const Part *part = &g_array_index(collage->parts, Part, piece.part);
        stamp_paint(&g_array_index(part->layer->stamps, Stamp, piece.stamp), time, part->tint, box,
                    painted);
    }
    const Rgba *from = painted;
    for (int y = 0; y < region.height; y++, pixels += stride) {
        for (int x = 0; x < region.width; x++)
            pixels[x] = flatten(collage, *from++);
    }
}

static void paint(void *user, MapRegion region, guint time, MapPixel *pixels)
{
    MapRegion part;
    for (int y = 0; y < region.height; y += part.height) {
        part.y = region.y + y;
        part.height = MIN(region.height - y, MAP_REGION_SIDE - part.y % MAP_REGION_SIDE);
        for (int x = 0; x < region.width; x += part.width) {
            part.x = region.x + x;
            part.width = MIN(region.width - x, MAP_REGION_SIDE - part.x % MAP_REGION_SIDE);
            paint_in_square(user, part, time, pixels + (gsize)y * region.width + x, region.width);
        }
    }
}

static PixelBox find_box(const Collage *collage, const MapLayerSource *source)
{
    PixelBox box = { 0 };
    for (guint i = 0; i < collage->parts->len; i++) {
        const GArray *stamps = g_array_index(collage->parts, Part, i).layer->stamps;
        for (guint j = 0; j < stamps->len; j++)
            pixel_box_add(&box, i + j == 0, stamp_box(&g_array_index(stamps, Stamp, j)));
    }
    const PixelBox *period = &g_array_index(collage->parts, Part, 0).layer->period;
    for (int axis = 0; axis < 2; axis++) {
        /* Cells line up with the lowest layer's tiles, so that equal tiles make equal cells. */
        box.min[axis] = MAX(box.min[axis], -TILE_MAP_REACH);
        box.min[axis] -= (box.min[axis] - period->min[axis]) & (DN_CELL_SIDE - 1);
        box.max[axis] = MAX(MIN(box.max[axis], TILE_MAP_REACH), box.min[axis] + 1);
        if (source->repeats[axis]) {
            box.min[axis] = period->min[axis];
            box.max[axis] = period->max[axis];
        }
    }
    return box;
}

/* Returns how many pixels it covers. */
static double file_piece(Collage *collage, Piece piece, const Stamp *stamp)
{
    PixelBox box = stamp_box(stamp);
    for (int axis = 0; axis < 2; axis++) {
        box.min[axis] = MAX(box.min[axis], collage->box.min[axis]) - collage->box.min[axis];
        box.max[axis] = MIN(box.max[axis], collage->box.max[axis]) - collage->box.min[axis];
        if (box.min[axis] >= box.max[axis])
            return 0;
    }
    for (int y = box.min[1] / MAP_REGION_SIDE; y * MAP_REGION_SIDE < box.max[1]; y++) {
        for (int x = box.min[0] / MAP_REGION_SIDE; x * MAP_REGION_SIDE < box.max[0]; x++)
            g_array_append_val(collage->squares->pdata[y * collage->across + x], piece);
    }
    MapAnimation animation = { { box.min[0], box.min[1], box.max[0] - box.min[0],
                                 box.max[1] - box.min[1] },
                               stamp->tile->durations,
                               stamp->tile->frame_count };
    if (animation.frame_count > 1)
        g_array_append_val(collage->animations, animation);
    return (double)animation.region.width * animation.region.height;
}

gboolean collage_finish(Collage *collage, MapLayerSource *source, const char *path, GError **error)
{
    PixelBox box = collage->box = find_box(collage, source);
    source->name = collage->names->str;
    source->width = box.max[0] - box.min[0];
    source->height = box.max[1] - box.min[1];
    source->paint = paint;
    source->user = collage;
    memcpy(source->origin, box.min, sizeof box.min);

    collage->across = source->width / MAP_REGION_SIDE + 1;
    for (int i = 0; i < collage->across * (source->height / MAP_REGION_SIDE + 1); i++)
        g_ptr_array_add(collage->squares, g_array_new(FALSE, FALSE, sizeof(Piece)));
    double painted = 0;
    for (guint i = 0; i < collage->parts->len; i++) {
        const TileLayer *layer = g_array_index(collage->parts, Part, i).layer;
        for (guint j = 0; j < layer->stamps->len && painted <= MAX_PAINTED_PIXELS; j++)
            painted +=
                file_piece(collage, (Piece){ i, j }, &g_array_index(layer->stamps, Stamp, j));
        if (painted > MAX_PAINTED_PIXELS)
            return fail(error, path,
                        "layer '%.80s' and those under it cover over 2,000 million pixels; "
                        "remove what is hidden, or split the map",
                        layer->name);
    }
    source->animations = (const MapAnimation *)collage->animations->data;
    source->animation_count = collage->animations->len;
    return TRUE;
}
