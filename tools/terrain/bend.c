/*
 * Art that turns with the edge. Each pixel takes it from the nearest stroke, so it is mitred at
 * corners and meets itself in the middle of a thin shape. Along the edge it is placed by the
 * world's x or y, not by the distance round the outline, so that an edit moves none of it
 * elsewhere.
 */
#include "terrain/stroke.h"

#define CORNER_COSINE 0.82F /* A turn of 35 degrees or more gets a corner piece. */

enum { GAP_STEP = 3 }; /* Pixels between tests for a gap in the shape. */

typedef struct Claim {
    float nearness; /* 0 for none. */
    Texel texel;
} Claim;

/* Where a pixel is, seen from a stroke. */
typedef struct Place {
    float along, depth; /* From its start; inwards from the edge. */
} Place;

static Vec2 stroke_point(const Stroke *s, float along, float depth)
{
    return (Vec2){ s->from.x + s->way.x * along - s->outward.x * depth,
                   s->from.y + s->way.y * along - s->outward.y * depth };
}

static Area area_around(Vec2 point, float margin)
{
    return (Area){ first_pixel(point.x - margin) - 1, first_pixel(point.y - margin) - 1,
                   first_pixel(point.x + margin) + 1, first_pixel(point.y + margin) + 1 };
}

static Area stroke_area(const Stroke *s, const ProfileLayer *layer)
{
    float height = (float)layer->art[ART_BODY].height;
    /* The fan that joins it to the stroke before opens by the turn between them. */
    Vec2 turn = { s->way.x + s->ends[0].way.x, s->way.y + s->ends[0].way.y };
    float fan = s->ends[0].distance > 0 ? sqrtf(vec2_dot(turn, turn)) * height : 0;
    Area area = { 0 };
    for (int corner = 0; corner < 4; corner++) {
        float along = corner & 1 ? s->length + stroke_overrun(s, 1) : -stroke_overrun(s, 0);
        Vec2 point = stroke_point(s, along, (corner & 2 ? height : 0) - (float)layer->outside);
        area = area_union(area, area_around(point, corner & 1 ? 0 : fan));
    }
    return area;
}

static bool find_place(const Stroke *s, int x, int y, Place *place)
{
    Vec2 offset = { (float)x + 0.5F - s->from.x, (float)y + 0.5F - s->from.y };
    *place = (Place){ vec2_dot(offset, s->way), -vec2_dot(offset, s->outward) };
    if (place->along >= -stroke_overrun(s, 0))
        return place->along <= s->length + stroke_overrun(s, 1);
    if (s->ends[0].distance == 0 || vec2_dot(offset, s->ends[0].way) > 0.01F)
        return false;
    float distance = sqrtf(vec2_dot(offset, offset));
    *place = (Place){ 0, vec2_dot(s->ends[0].way, s->outward) < 0 ? -distance : distance };
    return true;
}

/* Whether the shape goes on unbroken from the edge to this pixel, or to where it overhangs. */
static bool within_shape(const Canvas *canvas, const Stroke *s, Place place, int x, int y)
{
    if (canvas->geometry->open || place.depth < 0)
        return true;
    Vec2 at = { (float)x + 0.5F, (float)y + 0.5F };
    if (place.along < 0 || place.along > s->length) {
        place.along = place.along < 0 ? 2 : s->length - 2;
        at = stroke_point(s, place.along, MAX(place.depth, 1));
    }
    Vec2 foot = stroke_point(s, place.along, 0);
    int steps = MAX((int)place.depth / GAP_STEP, 1);
    for (int i = 0; i < steps; i++) {
        float t = (float)i / (float)steps;
        if (!canvas_inside(canvas, (int)floorf(at.x + (foot.x - at.x) * t),
                           (int)floorf(at.y + (foot.y - at.y) * t)))
            return false;
    }
    return true;
}

static int phase_at(const Stroke *s, float along)
{
    bool level = fabsf(s->way.x) >= fabsf(s->way.y);
    Vec2 foot = stroke_point(s, along, 0);
    int phase = (int)floorf(level ? foot.x : foot.y);
    return (level ? s->way.x : s->way.y) > 0 ? phase : ~phase;
}

static void claim_pixel(const Canvas *canvas, const ProfileLayer *layer, const Stroke *stroke,
                        int x, int y, Claim *claim)
{
    Place place;
    if (!find_place(stroke, x, y, &place))
        return;
    int height = layer->art[ART_BODY].height, column;
    float row = place.depth + (float)layer->outside;
    float nearness = (float)height + 1 - fabsf(place.depth);
    if (row < 0 || row >= (float)height || nearness <= claim->nearness)
        return;
    const Art *art = stroke_art(stroke, layer, place.along, phase_at(stroke, place.along), &column);
    if (art && within_shape(canvas, stroke, place, x, y))
        *claim = (Claim){ nearness, art_at(art, column, (int)row) };
}

void draw_bent(const Canvas *canvas, const ProfileLayer *layer)
{
    g_autoptr(GArray) strokes = strokes_near(canvas, layer);
    Area all = { 0 };
    for (guint i = 0; i < strokes->len; i++)
        all = area_union(all, area_intersect(stroke_area(&g_array_index(strokes, Stroke, i), layer),
                                             canvas->area));
    if (area_is_empty(all))
        return;
    int width = all.right - all.left;
    g_autofree Claim *claims = g_new0(Claim, width * (all.bottom - all.top));
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        Area area = area_intersect(stroke_area(stroke, layer), all);
        for (int y = area.top; y < area.bottom; y++) {
            for (int x = area.left; x < area.right; x++)
                claim_pixel(canvas, layer, stroke, x, y,
                            &claims[(y - all.top) * width + x - all.left]);
        }
    }
    for (int y = all.top, i = 0; y < all.bottom; y++) {
        for (int x = all.left; x < all.right; x++)
            canvas_plot(canvas, layer, x, y, claims[i++].texel);
    }
}

/* The picture is for a corner whose outside is to the top left, and is mirrored for the others. */
static void draw_corner(const Canvas *canvas, const ProfileLayer *layer, const Stroke *stroke)
{
    Vec2 back = stroke->ends[0].way;
    bool convex = vec2_dot(back, stroke->outward) < 0;
    const Art *art = &layer->art[convex ? ART_OUTER_CORNER : ART_INNER_CORNER];
    Vec2 between = { back.x + stroke->way.x, back.y + stroke->way.y };
    bool mirror_x = (between.x < 0) == convex, mirror_y = (between.y < 0) == convex;
    int left = first_pixel(stroke->from.x) - (art->width + mirror_x) / 2;
    int top = first_pixel(stroke->from.y) - (art->height + mirror_y) / 2;
    Area shown =
        area_intersect(canvas->area, (Area){ left, top, left + art->width, top + art->height });
    for (int y = shown.top; y < shown.bottom; y++) {
        for (int x = shown.left; x < shown.right; x++) {
            if (layer->outside > 0 || canvas->geometry->open || canvas_inside(canvas, x, y))
                canvas_plot(canvas, layer, x, y,
                            art_at(art, mirror_x ? left + art->width - 1 - x : x - left,
                                   mirror_y ? top + art->height - 1 - y : y - top));
        }
    }
}

void draw_corners(const Canvas *canvas, const ProfileLayer *layer)
{
    if (!layer->art[ART_OUTER_CORNER].width && !layer->art[ART_INNER_CORNER].width)
        return;
    g_autoptr(GArray) strokes = strokes_near(canvas, layer);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        if (stroke->ends[0].distance > 0 &&
            -vec2_dot(stroke->ends[0].way, stroke->way) <= CORNER_COSINE)
            draw_corner(canvas, layer, stroke);
    }
}
