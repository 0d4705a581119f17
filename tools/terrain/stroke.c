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

/* In whole degrees. The polynomial is within 0.005 of the arctangent, and the same with any libm.
 */
static int stroke_angle(const Stroke *stroke)
{
    float across = fabsf(stroke->outward.x), up = fabsf(stroke->outward.y);
    float t = MIN(across, up) / MAX(across, up), s = t * t;
    int angle = (int)lrintf(t * (57.2507F + s * (-18.4016F + s * (8.3803F - s * 2.2337F))));
    angle = across > up ? 90 - angle : angle;
    angle = stroke->outward.y > 0 ? 180 - angle : angle;
    return stroke->outward.x < 0 && angle > 0 ? DEGREES - angle : angle;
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
    geometry_near(geometry, layer_spread(layer, canvas->area), canvas->near);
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

/* As far as a run could reach from here, whichever side its outside is on. */
static Area run_area(const Geometry *geometry, const ProfileLayer *layer, int index, bool onward)
{
    Area area = { 0 };
    float distance = 0;
    for (int steps = 0; steps <= MAX_WALK && distance < (float)layer->lookout; steps++) {
        index = onward ? geometry->segments[index].next : geometry->segments[index].previous;
        if (index == SEGMENT_NONE)
            break;
        Stroke stroke = stroke_of(&(Walk){ .layer = layer }, &geometry->segments[index]);
        int angle = stroke_angle(&stroke);
        if (!layer->angles[angle] && !layer->angles[(angle + DEGREES / 2) % DEGREES])
            break;
        area = area_union(area, geometry->areas[index]);
        distance += stroke.length;
    }
    return area;
}

Area strokes_affected(const Geometry *geometry, const ProfileLayer *layer, Area changed,
                      const GArray *near)
{
    Area area = changed, within = area_grow(changed, -1);
    for (guint i = 0; i < near->len; i++) {
        int index = (int)g_array_index(near, guint, i);
        Area own = geometry->areas[index], inner = area_intersect(own, within);
        if (memcmp(&own, &inner, sizeof own) == 0)
            continue;
        area = area_union(area, own);
        for (int onward = 0; onward < 2; onward++)
            area = area_union(area, run_area(geometry, layer, index, onward));
    }
    return area;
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
