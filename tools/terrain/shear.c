/*
 * Art that stays square to the screen: each column of a floor's picture is slid up or down to the
 * edge, and each row of a wall's sideways. Props stand on edges in the same way.
 */
#include "terrain/stroke.h"

/* A stroke with x and y swapped if it is steep: it runs along `u`, and `v` leads across it. */
typedef struct Shear {
    const Canvas *canvas;
    bool steep;
    double from_u, from_v, span_u, span_v;
    int forward, inward; /* 1 or -1. */
} Shear;

static Shear shear_of(const Canvas *canvas, const Stroke *s)
{
    Shear shear = { canvas, s->steep, .from_u = s->steep ? s->from.y : s->from.x,
                    .from_v = s->steep ? s->from.x : s->from.y };
    shear.span_u = (s->steep ? s->to.y : s->to.x) - shear.from_u;
    shear.span_v = (s->steep ? s->to.x : s->to.y) - shear.from_v;
    shear.forward = shear.span_u > 0 ? 1 : -1;
    shear.inward = (s->steep ? s->outward.x : s->outward.y) < 0 ? 1 : -1;
    return shear;
}

/* The first pixel inside the edge. */
static int surface_at(const Shear *shear, int u)
{
    double v = shear->from_v + (u + 0.5 - shear->from_u) * shear->span_v / shear->span_u;
    return first_pixel(v) - (shear->inward < 0);
}

static float along_at(const Shear *shear, int u)
{
    return (float)((u + 0.5 - shear->from_u) * shear->forward);
}

/* How deep the shape is under the edge, up to `most`. Rounding may leave the first pixel out. */
static int room_at(const Shear *shear, int u, int most)
{
    if (shear->canvas->geometry->open)
        return most;
    int depth = 0;
    for (int v = surface_at(shear, u); depth < most; depth++, v += shear->inward) {
        if (depth > 0 && !canvas_inside(shear->canvas, shear->steep ? v : u, shear->steep ? u : v))
            break;
    }
    return depth;
}

static void draw_column(const Shear *shear, const ProfileLayer *layer, const Stroke *stroke, int u)
{
    const Canvas *canvas = shear->canvas;
    int low = shear->steep ? canvas->area.left : canvas->area.top;
    int high = shear->steep ? canvas->area.right : canvas->area.bottom;
    int surface = surface_at(shear, u), column;
    float along = along_at(shear, u);
    const Art *art = stroke_art(stroke, layer, along, shear->forward > 0 ? u : ~u, &column);
    if (!art || surface + art->height < low || surface - art->height >= high)
        return;
    /* What hangs over a ledge is as deep as the ledge is, just short of its end. */
    int end = along > 0, measured = u;
    bool hangs = (along < 0 || along > stroke->length) && stroke->ends[end].convex;
    if (hangs)
        measured =
            first_pixel(shear->from_u + end * shear->span_u + (end ? -2 : 2) * shear->forward);
    int rows = layer->outside + room_at(shear, measured, art->height - layer->outside);
    for (int row = 0; row < rows; row++) {
        int v = surface + (row - layer->outside) * shear->inward;
        int x = shear->steep ? v : u, y = shear->steep ? u : v;
        if (v >= low && v < high &&
            (row != layer->outside || hangs || canvas->geometry->open || layer->outside > 0 ||
             canvas_inside(canvas, x, y)))
            canvas_plot(canvas, layer, x, y, art_at(art, column, row));
    }
}

/* The pixels along `u` that the stroke spans, when it goes on by `before` and `after`. */
static void span_of(const Shear *shear, float before, float after, int *first, int *end)
{
    double a = shear->from_u - before * shear->forward;
    double b = shear->from_u + shear->span_u + after * shear->forward;
    *first = first_pixel(MIN(a, b));
    *end = first_pixel(MAX(a, b));
}

void draw_sheared(const Canvas *canvas, const ProfileLayer *layer)
{
    g_autoptr(GArray) strokes = strokes_near(canvas, layer);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        Shear shear = shear_of(canvas, stroke);
        int first, end;
        span_of(&shear, stroke_overrun(stroke, 0), stroke_overrun(stroke, 1), &first, &end);
        first = MAX(first, shear.steep ? canvas->area.top : canvas->area.left);
        end = MIN(end, shear.steep ? canvas->area.bottom : canvas->area.right);
        for (int u = first; u < end; u++)
            draw_column(&shear, layer, stroke, u);
    }
}

/* Floors that lie this far above one another get different props. */
enum { STOREY = 256 };

static void draw_prop(const Shear *shear, const ProfileLayer *layer, const Stroke *stroke, int x)
{
    float along = along_at(shear, x);
    int surface = surface_at(shear, x);
    int variant = layer_variant(layer, x, divide_down(surface, STOREY));
    if (variant < 0 || stroke->ends[0].distance + along < (float)layer->min_length ||
        stroke->ends[1].distance + stroke->length - along < (float)layer->min_length)
        return;
    int left = x - layer->width / 2;
    int top =
        shear->inward > 0 ? surface + layer->margin - layer->height : surface + 1 - layer->margin;
    canvas_stamp(shear->canvas, layer, &layer->art[ART_BODY], variant * layer->width, 0,
                 (Area){ left, top, left + layer->width, top + layer->height });
}

void draw_props(const Canvas *canvas, const ProfileLayer *layer)
{
    g_autoptr(GArray) strokes = strokes_near(canvas, layer);
    for (guint i = 0; i < strokes->len; i++) {
        const Stroke *stroke = &g_array_index(strokes, Stroke, i);
        Shear shear = shear_of(canvas, stroke);
        int first, end, spacing = layer->spacing;
        span_of(&shear, 0, 0, &first, &end);
        for (int slot = divide_down(first, spacing); !stroke->steep && slot * spacing < end;
             slot++) {
            /* On a cell's boundary, so that the console can share cells between props. */
            int x =
                slot * spacing + (int)(position_hash(slot, 0, ~layer->seed) % (spacing / 2) & ~7U);
            if (x >= first && x < end)
                draw_prop(&shear, layer, stroke, x);
        }
    }
}
