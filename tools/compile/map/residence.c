/*
 * Shares VRAM among the layers. One whose cells do not all fit keeps those that it uses most, and a
 * cache large enough for the others wherever the camera is.
 */
#include "base/error.h"
#include "compile/map/job.h"

#include <math.h>

enum { CODES = 1 << 16, POOL_STEPS = 16, RESIDENT_STEPS = 8, FRAMES_ON_THEIR_WAY = 2 };

/* How much a cache allows for, from the most to the least that will do. */
typedef struct Comfort {
    int speed;     /* Pixels a frame, with never a wrong cell. */
    guint screens; /* 2: a cut, too. */
} Comfort;

static const Comfort comforts[] = { { 32, 2 }, { 32, 1 }, { 16, 1 } };

static int compare_claims(const void *a, const void *b, void *data)
{
    guint first = *(const guint *)a, second = *(const guint *)b;
    const Cell *one = cell_at(data, first), *other = cell_at(data, second);
    if (!first || !second)
        return (first != 0) - (second != 0);
    if (one->timing != other->timing)
        return (int)other->timing - (int)one->timing;
    return one->uses != other->uses ? (int)other->uses - (int)one->uses : (int)first - (int)second;
}

static void rank_cells(LayerJob *layer)
{
    guint count = layer->set->cells->len;
    layer->order = g_new(guint, count);
    for (guint i = 0; i < count; i++) {
        layer->order[i] = i;
        layer->pinned += i == 0 || cell_at(layer->set, i)->timing != STILL;
    }
    g_qsort_with_data(layer->order, (int)count, sizeof(guint), compare_claims, layer->set);
}

/* The most of `counts` that a span of `length` covers. */
static guint best_span(const guint *counts, int size, int length, gboolean repeats)
{
    guint sum = 0, best = 0;
    for (int i = 0; i < (repeats ? size + length : size); i++) {
        sum += counts[i < size ? i : i % size];
        if (i >= length)
            sum -= counts[i - length];
        best = MAX(best, sum);
    }
    return best;
}

/* The most uses of packed cells in any window of this size. */
static guint worst_window(const LayerJob *layer, const guint8 *is_packed, const int window[2])
{
    const CellSet *set = layer->set;
    const int *size = set->size;
    g_autofree guint *columns = g_new0(guint, size[0]);
    int rows = layer->source->repeats[1] ? size[1] + window[1] : size[1];
    guint worst = 0;
    for (int y = 0; y < rows; y++) {
        const guint32 *entering = set->grid + (gsize)(y % size[1]) * size[0];
        const guint32 *leaving = set->grid + (gsize)MAX(y - window[1], 0) * size[0];
        for (int x = 0; x < size[0]; x++)
            columns[x] += is_packed[entering[x] >> CELL_FLIP_BITS] -
                          (y >= window[1] && is_packed[leaving[x] >> CELL_FLIP_BITS]);
        worst = MAX(worst, best_span(columns, size[0], window[0], layer->source->repeats[0]));
    }
    return worst;
}

static guint slots_needed(const MapJob *job, const LayerJob *layer, guint resident, Comfort comfort)
{
    guint count = layer->set->cells->len;
    if (resident == count)
        return 0;
    g_autofree guint8 *is_packed = g_new0(guint8, count);
    for (guint i = resident; i < count; i++)
        is_packed[layer->order[i]] = TRUE;
    int shown[2], swept[2];
    for (int axis = 0; axis < 2; axis++) {
        double pace = fabs(layer->source->parallax[axis]);
        int step = (int)ceil(CLAMP(pace, 0.25, 2) * comfort.speed / DN_CELL_SIDE);
        shown[axis] = dn_map_window_side(job->screen[axis], layer->reach[axis]);
        swept[axis] = shown[axis] + FRAMES_ON_THEIR_WAY * step;
    }
    if (layer->is_ring_wide)
        shown[0] = swept[0] = dn_map_ring_side(job->screen[0]);
    guint slots = worst_window(layer, is_packed, swept);
    return comfort.screens == 1
               ? slots
               : MAX(slots, comfort.screens * worst_window(layer, is_packed, shown));
}

/* Resident and flipped cells take four codes each. */
static guint most_resident(const LayerJob *layer)
{
    guint count = layer->set->cells->len, codes = count, resident = 0;
    for (guint i = 0; i < count; i++)
        codes += cell_at(layer->set, i)->is_flipped ? 3 : 0;
    for (; resident < count; resident++) {
        codes += cell_at(layer->set, layer->order[resident])->is_flipped ? 0 : 3;
        if (codes > CODES)
            break;
    }
    return resident;
}

/* Keeps as many cells resident as leaves room for the cache in `allowed` cells; or takes the least.
 */
static void choose_resident(const MapJob *job, LayerJob *layer, guint allowed, Comfort comfort)
{
    guint count = layer->set->cells->len, limit = most_resident(layer);
    guint top = MAX(MIN(allowed, limit), layer->pinned);
    layer->resident = count;
    layer->slots = 0;
    guint least = count <= limit ? count : G_MAXUINT;
    for (int step = 0; step <= RESIDENT_STEPS && least > allowed; step++) {
        guint resident = top - (top - layer->pinned) * step / RESIDENT_STEPS;
        guint slots = slots_needed(job, layer, resident, comfort);
        if (resident + slots >= least)
            continue;
        /* More resident cells never need more slots. */
        layer->resident = resident + slots < allowed ? MIN(allowed - slots, top) : resident;
        layer->slots = slots;
        least = resident + slots;
    }
    layer->desc.character_bytes = (layer->resident + layer->slots) * layer_cell_bytes(layer);
}

static gsize all_cell_bytes(const LayerJob *layer)
{
    return layer->is_bitmap ? 0 : layer->set->cells->len * layer_cell_bytes(layer);
}

/* The smallest layers choose first, each from an equal part of what is left. */
static gboolean share_pool(MapJob *job, gssize pool, Comfort comfort)
{
    guint waiting = (1U << job->layer_count) - 1;
    for (guint left = job->layer_count; left > 0; left--) {
        LayerJob *next = NULL;
        for (guint i = 0; i < job->layer_count; i++) {
            if (waiting & 1U << i &&
                (!next || all_cell_bytes(&job->layers[i]) < all_cell_bytes(next)))
                next = &job->layers[i];
        }
        waiting &= ~(1U << (next - job->layers));
        if (!next->is_bitmap)
            choose_resident(job, next, MAX(pool, 0) / left / layer_cell_bytes(next), comfort);
        pool -= next->desc.character_bytes;
    }
    return pool >= 0;
}

static gboolean explain(const MapJob *job, gsize free, GError **error)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    gsize total = 0;
    for (const LayerJob *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        static const char *const depths[] = { "16 colours", "256 colours", "", "direct colour" };
        gsize bytes = layer_fixed_bytes(job, layer) + layer_line_bytes(job, layer) +
                      layer->desc.character_bytes;
        g_autofree char *size = memory_format_size(bytes);
        g_string_append_printf(notes, "\n%s: note: '%s' is %s of %s, and needs at least %s",
                               job->path, layer->label, layer->is_bitmap ? "a bitmap" : "cells",
                               depths[layer->depth], size);
        if (layer->pinned > 1)
            g_string_append_printf(notes, ", with %u animated cells", layer->pinned - 1);
        total += bytes;
    }
    g_autofree char *needed = memory_format_size(total), *left = memory_format_size(free);
    const char *beside = job->beside_floor ? (job->beside_sky ? " beside the floor and the sky"
                                                              : " beside the floor")
                         : job->beside_sky ? " beside the sky"
                                           : "";
    if (total > free)
        return fail(error, job->path,
                    "the layers need %s of VDP2 VRAM, and %s is free%s; repeat more of their art, "
                    "merge layers, or move assets to other scenes%s",
                    needed, left, beside, notes->str);
    return fail(
        error, job->path,
        "VDP2 has no time to read these layers%s: each of its four banks is read %d times a "
        "cell, and a layer takes 1 read for its names and 1, 2 or 4 for 16, 256 or direct "
        "colours; merge layers, or give some at most 15 colours a cell%s",
        beside, dn_map_ring_side(job->screen[0]) > DN_PAGE_SIDE ? 4 : 8, notes->str);
}

static gboolean check_codes(const MapJob *job, const LayerJob *layer, GError **error)
{
    return layer->is_bitmap || most_resident(layer) >= layer->pinned ||
           fail(error, job->path,
                "layer '%s' has %u different 8x8 cells, too many of them flipped or animated for "
                "the console to number; make it smaller, or repeat more of it",
                layer->label, layer->set->cells->len);
}

/* Searching for places is slow when there are none, so sizes that have failed are not tried again.
 */
static gboolean try_sizes(MapJob *job, guint32 failed[DN_MAP_MAX_LAYERS])
{
    gboolean is_new = FALSE;
    for (guint i = 0; i < DN_MAP_MAX_LAYERS; i++) {
        is_new |= failed[i] != job->layers[i].desc.character_bytes;
        failed[i] = job->layers[i].desc.character_bytes;
    }
    return is_new && map_place_layers(job);
}

gboolean map_share_vram(MapJob *job, GError **error)
{
    gssize fixed = 0;
    for (LayerJob *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        rank_cells(layer);
        if (!check_codes(job, layer, error))
            return FALSE;
        fixed += (gssize)(layer_fixed_bytes(job, layer) + layer_line_bytes(job, layer));
    }
    gssize free = DN_VDP2_VRAM_BYTES - memory_used(job->room, DN_MEMORY_VDP2, NULL);
    gssize share = MIN(free, (gssize)job->shares[DN_MEMORY_VDP2]);
    guint32 failed[DN_MAP_MAX_LAYERS] = { G_MAXUINT32 };
    for (const Comfort *comfort = comforts; comfort < comforts + G_N_ELEMENTS(comforts);
         comfort++) {
        for (int step = POOL_STEPS;
             step > 0 && share_pool(job, (share - fixed) * step / POOL_STEPS, *comfort); step--) {
            if (try_sizes(job, failed))
                return TRUE;
        }
    }
    /* Past its share, then: each layer takes the least that it can. */
    share_pool(job, 0, comforts[G_N_ELEMENTS(comforts) - 1]);
    return try_sizes(job, failed) || explain(job, free, error);
}
