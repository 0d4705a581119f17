/*
 * Which of the chip's layers shows which of the map's. Only NBG0 and NBG1 can be bitmaps, show
 * direct colour or scroll by the line; and there are few priorities, so order often rests on the
 * lower NBG winning a tie.
 */
#include "base/error.h"
#include "compile/map/job.h"

enum { LAYERS = DN_VDP2_SCROLL_LAYERS };

typedef struct Range {
    int low, high;
} Range;

static gboolean needs_full_layer(const LayerJob *layer)
{
    return layer->is_bitmap || layer->reach[0] || layer->reach[1] || layer->depth == DN_VDP2_RGB;
}

static Range priorities_for(const MapJob *job, MapDepth depth)
{
    int lowest = DN_PRIORITY_SKY + job->beside_sky;
    switch (depth) {
    case MAP_DEPTH_FAR:
        return (Range){ lowest,
                        job->beside_floor ? DN_PRIORITY_FLOOR : DN_PRIORITY_BLENDED_SPRITES };
    case MAP_DEPTH_BACK:
        return (Range){ job->beside_floor ? DN_PRIORITY_FLOOR + 1 : lowest,
                        DN_PRIORITY_BLENDED_SPRITES };
    case MAP_DEPTH_MIDDLE:
        return (Range){ DN_PRIORITY_SPRITES, DN_PRIORITY_SPRITES };
    default:
        return (Range){ DN_PRIORITY_TEXT, DN_PRIORITY_TEXT };
    }
}

/* A bit for each of the chip's layers that one takes: direct colour needs the circuits of two. */
static guint circuits_of(const LayerJob *layer, DnVdp2Layer number)
{
    return (layer->depth == DN_VDP2_RGB ? 5U : 1U) << number;
}

static gboolean find_text_layer(MapJob *job, guint taken)
{
    const LayerJob *front = job->layer_count ? &job->layers[job->layer_count - 1] : NULL;
    int limit = front && front->desc.priority == DN_PRIORITY_TEXT ? (int)front->layer : LAYERS;
    for (int number = limit - 1; number >= 0; number--) {
        job->text_layer = number;
        if (!(taken & 1U << number))
            return TRUE;
    }
    return FALSE;
}

static gboolean assign_from(MapJob *job, guint index, guint taken)
{
    if (index == job->layer_count)
        return !job->text_fits || find_text_layer(job, taken);
    LayerJob *layer = &job->layers[index];
    Range range = priorities_for(job, layer->source->depth);
    for (int number = needs_full_layer(layer) ? DN_NBG1 : DN_NBG3; number >= DN_NBG0; number--) {
        int priority = range.low;
        if (index > 0)
            priority = MAX(priority, layer[-1].desc.priority + (number > (int)layer[-1].layer));
        if (taken & circuits_of(layer, number) || priority > range.high)
            continue;
        layer->layer = number;
        layer->desc.priority = priority;
        if (assign_from(job, index + 1, taken | circuits_of(layer, number)))
            return TRUE;
    }
    return FALSE;
}

static gboolean explain(const MapJob *job, GError **error)
{
    g_autoptr(GString) full = g_string_new(NULL);
    guint full_count = 0;
    for (const LayerJob *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        if (needs_full_layer(layer))
            g_string_append_printf(full, "%s'%s'", full_count++ ? ", " : "", layer->label);
    }
    if (job->beside_sky && job->layer_count > 2)
        return fail(error, job->path,
                    "the map has %u layers, but the scene's sky takes two of the console's four; "
                    "give neighbouring layers the same parallax and effects, or drop the sky",
                    job->layer_count);
    if (full_count > (job->beside_sky ? 1U : 2U))
        return fail(error, job->path,
                    "%s each wave, scroll by the line or are bitmaps, and only two of the "
                    "console's layers can%s; take the effect off one",
                    full->str, job->beside_sky ? ", of which the sky takes one" : "");
    return fail(error, job->path,
                "the console cannot put these layers in this order: among layers of one depth, "
                "those that wave or are bitmaps (%s) must be in front; reorder them, or change a "
                "depth",
                full->str);
}

gboolean map_assign_layers(MapJob *job, GError **error)
{
    for (guint i = 1; i < job->layer_count; i++) {
        if (job->layers[i].source->depth < job->layers[i - 1].source->depth)
            return fail(error, job->path,
                        "layer '%s' is above '%s', but its depth is farther; reorder them",
                        job->layers[i].label, job->layers[i - 1].label);
    }
    guint taken = job->beside_sky ? 1 << DN_NBG0 | 1 << DN_NBG2 : 0;
    job->text_fits = TRUE;
    if (assign_from(job, 0, taken))
        return TRUE;
    job->text_fits = FALSE;
    job->text_layer = DN_NBG3;
    return assign_from(job, 0, taken) || explain(job, error);
}
