/* Chooses each layer's depth, and finds its colours a place in colour RAM. */
#include "base/error.h"
#include "compile/map/job.h"
#include "compile/map/palettes.h"

enum {
    SMALL = 16,
    LARGE = 256,
    ENTRY_BYTES = 2,
    /* Beyond so many cells a layer is likely to be packed, which works best with one palette. */
    MOST_CELLS_FOR_SMALL_PALETTES = 4096,
    FEWEST_COLOURS = DN_MAP_LAYER_CYCLES * DN_MAP_CYCLE_COLOURS + SMALL,
};

static gboolean take_colours(MapJob *job, guint count, guint alignment, guint start, guint end,
                             guint *first)
{
    MemoryRequest request = { DN_MEMORY_COLOUR, count * ENTRY_BYTES, alignment * ENTRY_BYTES,
                              start * ENTRY_BYTES, .end = end * ENTRY_BYTES };
    guint32 address = 0;
    gboolean taken = memory_take(job->room, request, MAP_OWNER, &address);
    *first = address / ENTRY_BYTES;
    return taken;
}

/* Gives the entry that stands for the palettes' first, which need not be theirs: it is a hole. */
static gboolean place(MapJob *job, const PaletteSet *palettes, guint *origin)
{
    if (palettes->size == SMALL || palettes->count > 1)
        return take_colours(job, palettes->length, palettes->size, 0, DN_CRAM_COLOURS, origin);
    for (guint end = DN_CRAM_COLOURS; end > 0; end -= LARGE) {
        if (take_colours(job, MAX(palettes->length - 1, 1), 1, end - LARGE + 1, end, origin)) {
            --*origin;
            return TRUE;
        }
    }
    return FALSE;
}

static void index_pixels(LayerJob *layer, const PaletteSet *palettes, guint origin)
{
    const CellSet *set = layer->set;
    guint shift = origin % palettes->size;
    layer->indices = g_malloc((gsize)set->frames->len * DN_CELL_PIXELS);
    layer->palettes = g_malloc(set->cells->len);
    g_autofree guint8 *index_of = g_new0(guint8, 2 * COLOUR_CODES);
    for (guint palette = 0; palette < palettes->count; palette++) {
        const guint16 *colours = palettes->colours + (gsize)palette * palettes->size;
        for (guint i = 1; i < palettes->size && colours[i]; i++)
            index_of[colours[i]] = shift + i;
        for (guint cell = 0; cell < set->cells->len; cell++) {
            if (palettes->of_cell[cell] != palette)
                continue;
            layer->palettes[cell] = (origin - shift + palette * palettes->size) / SMALL;
            const MapPixel *pixels = cell_pixels(set, cell);
            guint8 *indices = (guint8 *)layer_indices(layer, cell);
            for (guint i = 0; i < cell_at(set, cell)->frame_count * DN_CELL_PIXELS; i++)
                indices[i] = index_of[pixels[i]];
        }
    }
}

static gboolean try_palettes(MapJob *job, LayerJob *layer, const GArray *colours, guint size,
                             guint most)
{
    g_autoptr(PaletteSet) palettes = palettes_pack(layer->set, colours, size, most);
    guint origin;
    if (!palettes || !place(job, palettes, &origin))
        return FALSE;
    layer->depth = size == SMALL ? DN_VDP2_16_COLOURS : DN_VDP2_256_COLOURS;
    layer->first_colour = origin + 1;
    layer->colour_count = palettes->length - 1;
    layer->colours = g_memdup2(palettes->colours + 1, layer->colour_count * sizeof(guint16));
    index_pixels(layer, palettes, origin);
    return TRUE;
}

static gboolean try_exactly(MapJob *job, LayerJob *layer, const GArray *colours, guint share)
{
    if (layer->is_bitmap)
        return try_palettes(job, layer, colours, LARGE, LARGE);
    /* Small palettes halve a layer's VRAM and access time, which is worth twice its colours. */
    guint worth =
        layer->set->cells->len <= MOST_CELLS_FOR_SMALL_PALETTES ? 2 * colours->len + 2 * SMALL : 0;
    return try_palettes(job, layer, colours, SMALL, MAX(MIN(worth, share), SMALL)) ||
           try_palettes(job, layer, colours, LARGE, MAX(share, LARGE));
}

static gboolean colour_layer(MapJob *job, LayerJob *layer, const GArray *colours, guint share,
                             GError **error)
{
    layer->source_colours = colours->len;
    if (try_exactly(job, layer, colours, share))
        return TRUE;
    if (colours->len >= LARGE && job->direct_layers < job->most_direct &&
        !layer->source->cycles[0].count) {
        job->direct_layers++;
        layer->depth = DN_VDP2_RGB;
        return TRUE;
    }
    for (guint count = LARGE - 1; colours->len >= LARGE && count >= FEWEST_COLOURS;
         count -= SMALL) {
        palettes_reduce(layer->set, layer->source, count);
        g_autoptr(GArray) fewer = palettes_list_colours(layer->set);
        layer->is_reduced = TRUE;
        if (try_palettes(job, layer, fewer, LARGE, LARGE))
            return TRUE;
    }
    return fail(error, job->path,
                "no room in colour RAM for the %u colours of layer '%s'; use fewer colours, or "
                "move assets to other scenes",
                colours->len, layer->label);
}

static gboolean check_cycles(const MapJob *job, const LayerJob *layer, GError **error)
{
    for (guint i = 0; i < DN_MAP_LAYER_CYCLES; i++) {
        const MapCycle *cycle = &layer->source->cycles[i];
        gboolean found = !cycle->count;
        for (guint j = 0; j < layer->colour_count * cycle->count && !found; j++)
            found =
                layer->colours[j / cycle->count] == (cycle->colours[j % cycle->count] | MAP_OPAQUE);
        if (!found)
            return fail(
                error, job->path,
                "layer '%s' has none of the colours that it is to cycle; pick them from its art",
                layer->label);
    }
    return TRUE;
}

gboolean map_share_colours(MapJob *job, GError **error)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    guint kept = 0; /* For the layers still to come. */
    for (guint i = 0; i < job->layer_count; i++) {
        g_ptr_array_add(lists, palettes_list_colours(job->layers[i].set));
        kept += MIN(((GArray *)lists->pdata[i])->len, LARGE);
    }
    for (guint i = 0; i < job->layer_count; i++) {
        const GArray *colours = lists->pdata[i];
        kept -= MIN(colours->len, LARGE);
        guint spent = kept + memory_used(job->room, DN_MEMORY_COLOUR, MAP_OWNER) / ENTRY_BYTES;
        guint whole = job->shares[DN_MEMORY_COLOUR] / ENTRY_BYTES;
        if (!colour_layer(job, &job->layers[i], colours, whole - MIN(whole, spent), error) ||
            !check_cycles(job, &job->layers[i], error))
            return FALSE;
    }
    return TRUE;
}
