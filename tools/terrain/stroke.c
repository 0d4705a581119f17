#include "terrain/stroke.h"

#define SHEAR_LIMIT 0.42F /* The cosine of the most that art is sheared: 65 degrees. */

enum { MAX_WALK = 256 };

/* How a run is followed from one segment. All of it is taken to have its outside on one side. */
typedef struct Walk {
    const ProfileLayer *layer;
    const Geometry *geometry;
    bool outside_left;
    bool reversed; /* The stroke goes against the segment. */
} Walk;

static Stroke stroke_of(const Walk *walk, const Segment *segment)
{
    Stroke stroke = { .from = walk->reversed ? segment->to : segment->from,
                      .to = walk->reversed ? segment->from : segment->to };
    Vec2 span = { stroke.to.x - stroke.from.x, stroke.to.y - stroke.from.y };
    float length = sqrtf(vec2_dot(span, span));
    float side = walk->outside_left != walk->reversed ? 1 : -1;
    stroke.way = (Vec2){ span.x / length, span.y / length };
    stroke.outward = (Vec2){ side * stroke.way.y, -side * stroke.way.x };
    stroke.steep = walk->layer->kind == LAYER_PILLARS ? fabsf(stroke.way.y) >= SHEAR_LIMIT
                                                      : fabsf(stroke.way.x) < SHEAR_LIMIT;
    stroke.length = walk->layer->sheared ? fabsf(stroke.steep ? span.y : span.x) : length;
    return stroke;
}

static int stroke_angle(const Stroke *stroke)
{
    return wrap((int)lrint(atan2(stroke->outward.x, -stroke->outward.y) * 180 / G_PI), DEGREES);
}

static bool layer_takes(const ProfileLayer *layer, const Segment *segment, const Stroke *stroke)
{
    return !(segment->flags & EDGE_BARE) && layer->angles[stroke_angle(stroke)];
}

/* Sheared art cannot turn back on itself. */
static bool turns_back(const ProfileLayer *layer, const Stroke *a, const Stroke *b)
{
    return layer->sheared &&
           (a->steep != b->steep || (a->steep ? a->way.y * b->way.y : a->way.x * b->way.x) < 0);
}

static RunEnd find_end(const Walk *walk, const Segment *segment, Stroke last, int end)
{
    const ProfileLayer *layer = walk->layer;
    float away = end ? 1 : -1;
    RunEnd found = { .convex = true };
    EdgeKind next_kind = EDGE_WALL;
    for (int steps = 0;; steps++) {
        if (steps == MAX_WALK || found.distance >= (float)layer->lookout)
            return (RunEnd){ .distance = INFINITY, .way = found.way };
        int index = end != walk->reversed ? segment->next : segment->previous;
        if (index == SEGMENT_NONE)
            break;
        segment = &walk->geometry->segments[index];
        Stroke next = stroke_of(walk, segment);
        if (!layer_takes(layer, segment, &next) || turns_back(layer, &last, &next)) {
            found.convex = away * vec2_dot(next.way, last.outward) < 0;
            next_kind = edge_kind(stroke_angle(&next));
            break;
        }
        if (steps == 0)
            found.way = (Vec2){ away * next.way.x, away * next.way.y };
        found.distance += next.length;
        last = next;
    }
    if (found.convex || layer->kind == LAYER_PILLARS)
        found.shift = layer->shift[end][next_kind];
    return found;
}

GArray *strokes_near(const Canvas *canvas, const ProfileLayer *layer)
{
    GArray *strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    const Geometry *geometry = canvas->geometry;
    geometry_near(geometry, area_grow(canvas->area, layer->extent), canvas->near);
    for (guint i = 0; i < canvas->near->len; i++) {
        guint index = g_array_index(canvas->near, guint, i);
        const Segment *segment = &geometry->segments[index];
        Walk walk = { layer, geometry, .outside_left = canvas_outside_is_left(canvas, index) };
        walk.reversed =
            layer->kind == LAYER_PILLARS ? segment->to.y < segment->from.y : !walk.outside_left;
        Stroke stroke = stroke_of(&walk, segment);
        if (!layer_takes(layer, segment, &stroke))
            continue;
        for (int end = 0; end < 2; end++)
            stroke.ends[end] = find_end(&walk, segment, stroke, end);
        if (stroke.ends[0].distance + stroke.length + stroke.ends[1].distance >=
            (float)layer->min_length)
            g_array_append_val(strokes, stroke);
    }
    return strokes;
}

const Art *stroke_art(const Stroke *stroke, const ProfileLayer *layer, float along, int phase,
                      int *column)
{
    const RunEnd *ends = stroke->ends;
    float from_start = ends[0].distance + (float)ends[0].shift + along;
    float from_end = ends[1].distance + (float)ends[1].shift + stroke->length - along;
    if (from_start < 0 || from_end <= 0)
        return NULL;
    /* The caps of a short run meet in its middle. */
    bool at_start = from_start <= from_end;
    const Art *cap = &layer->art[at_start ? ART_START : ART_END];
    if (MIN(from_start, from_end) < (float)cap->width) {
        *column = at_start ? (int)from_start : cap->width - (int)ceilf(from_end);
        return cap;
    }
    *column = wrap(phase, layer->art[ART_BODY].width);
    return &layer->art[ART_BODY];
}
