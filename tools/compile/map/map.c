#include "base/bytes.h"
#include "base/error.h"
#include "compile/map/job.h"

#include <math.h>

enum { BESIDE_SKY = 1, BESIDE_FLOOR = 2, USUAL_WIDTH = 352, USUAL_HEIGHT = 256, SHEET_CELLS = 32 };

const OptionSpec map_options[] = {
    { "screen", OPTION_NUMBERS, .preset = "352, 256", .min = 224, .max = 704, .count = 2 },
    { "direct-colour", OPTION_BOOL, .preset = "yes" },
    { "backdrop", OPTION_CHOICE, .preset = "none", .choices = "none sky floor both" },
    { "camera", OPTION_NUMBERS, .min = -DN_MAP_MAX_SIDE, .max = DN_MAP_MAX_SIDE, .count = 2 },
    { 0 },
};

static void clear_layers(MapJob *job)
{
    for (LayerJob *layer = job->layers; layer < job->layers + DN_MAP_MAX_LAYERS; layer++) {
        g_free(layer->label);
        cells_free(layer->set);
        g_free(layer->colours);
        g_free(layer->indices);
        g_free(layer->palettes);
        g_free(layer->order);
        g_clear_pointer(&layer->upload, g_byte_array_unref);
        *layer = (LayerJob){ 0 };
    }
}

static void job_clear(MapJob *job)
{
    clear_layers(job);
    memory_map_free(job->room);
    g_byte_array_unref(job->parts[DN_MEMORY_HIGH]);
    g_byte_array_unref(job->parts[DN_MEMORY_LOW]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(MapJob, job_clear)

/* Marks whatever is still free of a range as another's. */
static void keep_out(MapJob *job, DnMemory memory, guint32 start, guint32 end)
{
    for (MemoryBlock gap;
         (gap = memory_next_gap(job->room, memory, start)).end && gap.start < end;) {
        start = MIN(gap.end, end);
        MemoryRequest request = { memory, start - gap.start, 1, gap.start, .end = start };
        memory_take(job->room, request, "others", &(guint32){ 0 });
    }
}

static MapJob job_make(const MapSource *source, const char *path)
{
    MapJob job = { source,
                   path,
                   memory_map_new(),
                   .screen = { USUAL_WIDTH, USUAL_HEIGHT },
                   .parts = { g_byte_array_new(), g_byte_array_new() },
                   .most_direct = DN_MAP_MAX_LAYERS - MIN(source->layer_count, DN_MAP_MAX_LAYERS) };
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        job.shares[memory] = memory_size(memory);
    keep_out(&job, DN_MEMORY_VDP2, DN_VDP2_VRAM_RESERVED, DN_VDP2_VRAM_BYTES);
    keep_out(&job, DN_MEMORY_COLOUR, 2 * DN_CRAM_RESERVED, 2 * DN_CRAM_COLOURS);
    return job;
}

static gboolean fail_too_many(const MapJob *job, GError **error)
{
    g_autoptr(GString) notes = g_string_new(NULL);
    for (guint i = 0; i < MIN(job->source->layer_count, MAP_LAYERS_IN_ERRORS); i++) {
        const MapLayerSource *layer = &job->source->layers[i];
        g_autofree char *label = layer_label(layer);
        g_string_append_printf(notes, "\n%s: note: one starts at '%s', with parallax %d%% and %d%%",
                               job->path, label, (int)lround(100 * layer->parallax[0]),
                               (int)lround(100 * layer->parallax[1]));
    }
    return fail(
        error, job->path,
        "the map needs %u scrolling layers, and the console has %d; give neighbouring layers "
        "the same parallax, depth and effects, and they become one%s",
        job->source->layer_count, DN_MAP_MAX_LAYERS, notes->str);
}

static gboolean set_reach(const MapJob *job, LayerJob *layer, GError **error)
{
    const MapLayerSource *source = layer->source;
    double wanted[2] = { fabs(source->wave_height[0]) + source->line_reach,
                         fabs(source->wave_height[1]) };
    layer->is_ring_wide = wanted[0] > 0 && source->repeats[0] &&
                          dn_map_ring_side(job->screen[0]) % layer->set->size[0] == 0;
    if (layer->is_ring_wide || layer->is_bitmap)
        wanted[0] = MIN(wanted[0], 1);
    if (MAX(wanted[0], wanted[1]) > DN_MAP_MAX_REACH)
        return fail(
            error, job->path,
            "layer '%s' shifts its lines by %.0f pixels, and the most is %d; shift them less, "
            "or have it repeat across every 64, 128, 256 or 512 pixels",
            layer->label, MAX(wanted[0], wanted[1]), DN_MAP_MAX_REACH);
    for (int axis = 0; axis < 2; axis++) {
        layer->reach[axis] = (int)ceil(wanted[axis]);
        int room = dn_map_ring_side(job->screen[axis]) - dn_map_window_side(job->screen[axis], 0);
        if (2 * layer->reach[axis] >= room * DN_CELL_SIDE)
            return fail(error, job->path, "layer '%s' waves too far for this screen", layer->label);
    }
    return TRUE;
}

static gboolean describe(const MapJob *job, LayerJob *layer, GError **error)
{
    const MapLayerSource *source = layer->source;
    DnVdp2LayerDesc *desc = &layer->desc;
    desc->depth = layer->depth;
    desc->no_line_zoom = true;
    if (!layer->is_bitmap) {
        desc->wide = dn_map_ring_side(job->screen[0]) > DN_PAGE_SIDE;
        desc->tall = dn_map_ring_side(job->screen[1]) > DN_PAGE_SIDE;
        return TRUE;
    }
    gboolean wide = MAX(source->width, job->screen[0]) > 512,
             tall = MAX(source->height, job->screen[1]) > 256;
    desc->layout = DN_VDP2_BITMAP_512X256 + 2 * wide + tall;
    gboolean joins = (!source->repeats[0] || (512 << wide) % source->width == 0) &&
                     (!source->repeats[1] || (256 << tall) % source->height == 0);
    if (source->width > 1024 || source->height > 512 || !joins ||
        layer->set->frames->len > layer->set->cells->len)
        return fail(error, job->path,
                    "layer '%s' cannot be a bitmap, which is still, at most 1024 x 512 pixels, and "
                    "repeats only at a power of two; take the property off",
                    layer->label);
    return TRUE;
}

static gboolean attempt(MapJob *job, GError **error)
{
    if (job->source->layer_count > DN_MAP_MAX_LAYERS)
        return fail_too_many(job, error);
    job->layer_count = job->source->layer_count;
    for (guint i = 0; i < job->layer_count; i++) {
        const MapLayerSource *source = &job->source->layers[i];
        LayerJob *layer = &job->layers[i];
        *layer = (LayerJob){ source, layer_label(source), cells_cut(source, job->path, error),
                             .is_bitmap = source->bitmap, .upload = g_byte_array_new() };
        if (!layer->set || !set_reach(job, layer, error))
            return FALSE;
    }
    if (!map_share_colours(job, error))
        return FALSE;
    for (guint i = 0; i < job->layer_count; i++) {
        if (!describe(job, &job->layers[i], error))
            return FALSE;
    }
    if (!map_assign_layers(job, error) || !map_share_vram(job, error))
        return FALSE;
    map_write(job);
    return TRUE;
}

static gboolean is_within_shares(const MapJob *job)
{
    return job->parts[DN_MEMORY_HIGH]->len <= job->shares[DN_MEMORY_HIGH] / 2 &&
           job->parts[DN_MEMORY_LOW]->len <= job->shares[DN_MEMORY_LOW] &&
           memory_used(job->room, DN_MEMORY_VDP2, MAP_OWNER) <= job->shares[DN_MEMORY_VDP2];
}

/* Direct colour keeps every colour, but takes two layers and twice the memory: it must fit well. */
static gboolean run(MapJob *job, GError **error)
{
    for (;;) {
        g_autoptr(GError) cause = NULL;
        gboolean done = attempt(job, &cause);
        if (cause && !job->direct_layers)
            g_propagate_error(error, g_steal_pointer(&cause));
        if (!job->direct_layers || (done && is_within_shares(job)))
            return done;
        clear_layers(job);
        memory_release(job->room, MAP_OWNER);
        g_byte_array_set_size(job->parts[DN_MEMORY_HIGH], 0);
        g_byte_array_set_size(job->parts[DN_MEMORY_LOW], 0);
        job->most_direct = job->direct_layers - 1;
        job->direct_layers = 0;
    }
}

static gboolean learn_scene(MapJob *job, AssetBuild *build, GError **error)
{
    const Options *options = asset_options(build);
    for (int axis = 0; axis < 2; axis++)
        job->screen[axis] = (int)option_numbers(options, "screen")[axis];
    if (job->screen[0] < 320 || job->screen[1] > 512)
        return option_fail(options, "screen", error, "a screen is from 320, 224 to 704, 512");
    job->has_start = option_given(options, "camera");
    if (job->has_start)
        memcpy(job->start, option_numbers(options, "camera"), sizeof job->start);

    if (!option_bool(options, "direct-colour"))
        job->most_direct = 0;

    int backdrop = option_int(options, "backdrop");
    job->beside_sky = backdrop & BESIDE_SKY || asset_is_beside(build, "sky");
    job->beside_floor = backdrop & BESIDE_FLOOR || asset_is_beside(build, "floor");
    /* A level makes its own later. */
    if (backdrop & BESIDE_SKY)
        keep_out(job, DN_MEMORY_VDP2, DN_SKY_VRAM, DN_VDP2_VRAM_RESERVED);
    if (backdrop & BESIDE_FLOOR)
        keep_out(job, DN_MEMORY_VDP2, 0, 2 * DN_VDP2_BANK_BYTES);

    for (DnMemory memory = DN_MEMORY_VDP2; memory <= DN_MEMORY_COLOUR; memory++) {
        guint32 from = 0, start, end;
        for (; asset_next_gap(build, memory, from, &start, &end); from = end)
            keep_out(job, memory, from, start);
        keep_out(job, memory, from, memory_size(memory));
    }
    static const DnMemory used[] = { DN_MEMORY_HIGH, DN_MEMORY_LOW, DN_MEMORY_VDP2,
                                     DN_MEMORY_COLOUR };
    for (gsize i = 0; i < G_N_ELEMENTS(used); i++)
        job->shares[used[i]] = asset_share(build, used[i]);
    return TRUE;
}

static gboolean reserve_blocks(const MapJob *job, AssetBuild *build, DnMemory memory,
                               GError **error)
{
    const GArray *blocks = job->room->blocks[memory];
    for (guint i = 0; i < blocks->len; i++) {
        const MemoryBlock *block = &g_array_index(blocks, MemoryBlock, i);
        if (g_str_equal(block->owner, MAP_OWNER) &&
            !asset_reserve_within(build, memory, block->end - block->start, 2, block->start,
                                  block->end, &(guint32){ 0 }, error))
            return FALSE;
    }
    return TRUE;
}

static void upload(AssetBuild *build, const LayerJob *layer)
{
    asset_upload(build, DN_MEMORY_VDP2,
                 layer->is_bitmap ? layer->desc.address : layer->desc.characters,
                 layer->upload->data, layer->upload->len);
    g_autoptr(GByteArray) colours = g_byte_array_new();
    for (guint i = 0; i < layer->colour_count; i++)
        put_u16(colours, layer->colours[i] & ~MAP_OPAQUE);
    asset_upload(build, DN_MEMORY_COLOUR, 2 * layer->first_colour, colours->data, colours->len);
}

/* A sheet of a layer's first cells. */
static void show(AssetBuild *build, const LayerJob *layer)
{
    const CellSet *set = layer->set;
    guint count = MIN(set->cells->len, SHEET_CELLS * SHEET_CELLS);
    g_autoptr(Image) sheet = image_new(
        SHEET_CELLS * DN_CELL_SIDE, (int)round_up(count, SHEET_CELLS) / SHEET_CELLS * DN_CELL_SIDE);
    for (guint cell = 0; cell < count; cell++) {
        const MapPixel *pixels = cell_pixels(set, cell);
        Rgba *corner =
            sheet->pixels +
            (gsize)(cell / SHEET_CELLS * sheet->width + cell % SHEET_CELLS) * DN_CELL_SIDE;
        for (int i = 0; i < DN_CELL_PIXELS; i++)
            corner[i / DN_CELL_SIDE * sheet->width + i % DN_CELL_SIDE] =
                pixels[i] ? rgba_from_rgb555(pixels[i]) : (Rgba){ 0 };
    }
    asset_show(build, sheet);
}

static void note(AssetBuild *build, const LayerJob *layer)
{
    g_autoptr(GString) text = g_string_new(NULL);
    guint cells = layer->set->cells->len;
    if (layer->is_bitmap)
        g_string_append(text, "a bitmap");
    else
        g_string_append_printf(text, "%u cell%s", cells, cells == 1 ? "" : "s");
    if (!layer->is_bitmap && layer->resident < cells)
        g_string_append_printf(text, " (%u streamed)", cells - layer->resident);
    g_string_append_printf(text, " in %u colour%s", layer->source_colours,
                           layer->source_colours == 1 ? "" : "s");
    if (layer->depth == DN_VDP2_RGB)
        g_string_append(text, ", without a palette");
    if (layer->is_reduced)
        g_string_append_printf(text, ", reduced to %u", layer->colour_count);
    if (layer->set->timings_clash)
        g_string_append_printf(text, "; animations restart after %d changes", TIMING_MAX_FRAMES);
    asset_note(build, "layer '%s', %d x %d: %s", layer->label, layer->source->width,
               layer->source->height, text->str);
}

gboolean map_compile(AssetBuild *build, const MapSource *source, GError **error)
{
    g_auto(MapJob) job =
        job_make(source, asset_path(build) ? asset_path(build) : asset_name(build));
    if (!learn_scene(&job, build, error) || !run(&job, error) ||
        !reserve_blocks(&job, build, DN_MEMORY_VDP2, error) ||
        !reserve_blocks(&job, build, DN_MEMORY_COLOUR, error))
        return FALSE;
    for (guint i = 0; i < job.layer_count; i++) {
        upload(build, &job.layers[i]);
        show(build, &job.layers[i]);
        note(build, &job.layers[i]);
    }
    if (!job.text_fits)
        asset_note(build, "no layer is left for text, which will be drawn with sprites");
    const GByteArray *high = job.parts[DN_MEMORY_HIGH], *low = job.parts[DN_MEMORY_LOW];
    return asset_store(build, DN_MEMORY_HIGH, high->data, high->len, error) &&
           (!low->len || asset_store(build, DN_MEMORY_LOW, low->data, low->len, error));
}

gboolean map_measure(const MapSource *source, const char *name, MapUsage *usage, GError **error)
{
    g_auto(MapJob) job = job_make(source, name);
    if (!run(&job, error))
        return FALSE;
    *usage = (MapUsage){ job.parts[DN_MEMORY_HIGH]->len + job.parts[DN_MEMORY_LOW]->len,
                         memory_used(job.room, DN_MEMORY_VDP2, MAP_OWNER),
                         .colours = memory_used(job.room, DN_MEMORY_COLOUR, MAP_OWNER) / 2 };
    for (guint i = 0; i < job.layer_count; i++)
        usage->cells += job.layers[i].set->cells->len;
    return TRUE;
}
