#include "compile/map/timing.h"

enum { MAX_TIMINGS = 1024, LONGEST_FRAME = G_MAXUINT16 };

typedef struct Finder {
    CellSet *set;
    guint16 *places;
    GHashTable *merged; /* From a pair of timings to the one that has the changes of both. */
} Finder;

guint64 least_common_multiple(guint64 a, guint64 b)
{
    guint64 divisor = a;
    for (guint64 rest = b; rest;) {
        guint64 next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return a / divisor * b;
}

static const Timing *timing_at(const CellSet *set, guint index)
{
    return &g_array_index(set->timings, Timing, index);
}

static guint intern(CellSet *set, const Timing *timing)
{
    for (guint i = STILL + 1; i < set->timings->len; i++) {
        if (memcmp(timing_at(set, i), timing, (timing->count + 2) * sizeof(guint)) == 0)
            return i;
    }
    if (set->timings->len == MAX_TIMINGS) {
        set->timings_clash = TRUE;
        return MAX_TIMINGS - 1;
    }
    g_array_append_val(set->timings, *timing);
    return set->timings->len - 1;
}

static guint timing_of(CellSet *set, const MapAnimation *animation)
{
    Timing timing = { MIN(animation->frame_count, TIMING_MAX_FRAMES), { 0 } };
    set->timings_clash |= timing.count < animation->frame_count;
    for (guint i = 0; i < timing.count; i++)
        timing.starts[i + 1] = timing.starts[i] + CLAMP(animation->durations[i], 1, LONGEST_FRAME);
    return timing.count > 1 ? intern(set, &timing) : STILL;
}

static guint64 next_change(const Timing *timing, guint64 after)
{
    guint64 period = timing->starts[timing->count];
    guint frame = 0;
    while (timing->starts[frame] <= after % period)
        frame++;
    return after / period * period + timing->starts[frame];
}

static guint combine(CellSet *set, guint first, guint second)
{
    const Timing *a = timing_at(set, first), *b = timing_at(set, second);
    guint64 period = least_common_multiple(a->starts[a->count], b->starts[b->count]);
    Timing both = { 0 };
    /* If that is too long, the whole starts again early: a hitch, at most once in 64 changes. */
    while (both.starts[both.count] < period && both.count < TIMING_MAX_FRAMES) {
        guint now = both.starts[both.count];
        both.starts[++both.count] = MIN(next_change(a, now), next_change(b, now));
    }
    set->timings_clash |= both.starts[both.count] < period;
    return intern(set, &both);
}

static guint merge(Finder *finder, guint first, guint second)
{
    if (first == STILL || first == second)
        return second;
    void *key = GUINT_TO_POINTER(first * MAX_TIMINGS + second);
    guint both = GPOINTER_TO_UINT(g_hash_table_lookup(finder->merged, key));
    if (!both) {
        both = combine(finder->set, first, second);
        g_hash_table_insert(finder->merged, key, GUINT_TO_POINTER(both));
    }
    return both;
}

static void mark(Finder *finder, int left, int top, int right, int bottom, guint timing)
{
    for (int y = top / DN_CELL_SIDE; y * DN_CELL_SIDE < bottom; y++) {
        guint16 *row = finder->places + (gsize)y * finder->set->size[0];
        for (int x = left / DN_CELL_SIDE; x * DN_CELL_SIDE < right; x++)
            row[x] = merge(finder, row[x], timing);
    }
}

static void mark_repeats(Finder *finder, const MapLayerSource *layer, MapRegion region,
                         guint timing)
{
    int left = MAX(region.x, 0), right = MIN(region.x + region.width, layer->width);
    int top = MAX(region.y, 0), bottom = MIN(region.y + region.height, layer->height);
    int width = layer->repeats[0] ? finder->set->size[0] * DN_CELL_SIDE : 1;
    int height = layer->repeats[1] ? finder->set->size[1] * DN_CELL_SIDE : 1;
    for (int y = 0; y < height && top < bottom; y += layer->height) {
        for (int x = 0; x < width && left < right; x += layer->width)
            mark(finder, x + left, y + top, x + right, y + bottom, timing);
    }
}

guint16 *timings_find(CellSet *set, const MapLayerSource *layer)
{
    Timing still = { 1, { 0, 1 } };
    g_array_append_val(set->timings, still);
    if (!layer->animation_count)
        return NULL;
    g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);
    Finder finder = { set, g_new0(guint16, (gsize)set->size[0] * set->size[1]), merged };
    for (guint i = 0; i < layer->animation_count; i++) {
        guint timing = timing_of(set, &layer->animations[i]);
        if (timing != STILL)
            mark_repeats(&finder, layer, layer->animations[i].region, timing);
    }
    return finder.places;
}
