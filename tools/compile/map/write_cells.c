/* A layer of cells: its resident cells, clips, packed cells and grid. */
#include "base/bytes.h"
#include "compile/map/job.h"
#include "compile/map/pack.h"

enum {
    MOST_UNPACKED_BYTES = 48 << 10, /* Packing so little would not pay for its tables. */
    READ_AHEAD_BYTES = 4,
};

/* As VRAM holds it. */
static void put_frame(GByteArray *out, const LayerJob *layer, guint cell, guint frame)
{
    if (layer->depth == DN_VDP2_RGB) {
        for (guint i = 0; i < DN_CELL_PIXELS; i++)
            put_u16(out, cell_pixels(layer->set, cell)[frame * DN_CELL_PIXELS + i]);
        return;
    }
    const guint8 *pixels = layer_indices(layer, cell) + (gsize)frame * DN_CELL_PIXELS;
    if (layer->depth == DN_VDP2_256_COLOURS) {
        put_bytes(out, pixels, DN_CELL_PIXELS);
        return;
    }
    for (int i = 0; i < DN_CELL_PIXELS; i += 2)
        put_u8(out, pixels[i] << 4 | pixels[i + 1]);
}

static DnLink put_array(MapJob *job, DnMemory memory, const GByteArray *bytes)
{
    return map_put(job, memory, bytes->data, bytes->len);
}

/* The cells in the order of their numbers. Packed ones stay in the order of the picture. */
static GArray *number_cells(const LayerJob *layer, DnMapLayerData *data)
{
    guint count = layer->set->cells->len;
    GArray *numbered = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(numbered, layer->order, layer->resident);
    g_autofree guint8 *is_resident = g_new0(guint8, count);
    for (guint i = 0; i < layer->resident; i++)
        is_resident[layer->order[i]] = TRUE;
    for (int flipped = TRUE; flipped >= FALSE; flipped--) {
        data->flippable = numbered->len;
        for (guint cell = 0; cell < count; cell++) {
            if (!is_resident[cell] && cell_at(layer->set, cell)->is_flipped == flipped)
                g_array_append_val(numbered, cell);
        }
    }
    return numbered;
}

static void put_clip(MapJob *job, const LayerJob *layer, guint first, guint end, GByteArray *clips)
{
    const Timing *timing = &g_array_index(layer->set->timings, Timing,
                                          cell_at(layer->set, layer->order[first])->timing);
    g_autoptr(GByteArray) durations = g_byte_array_new();
    g_autoptr(GByteArray) frames = g_byte_array_new();
    for (guint frame = 0; frame < timing->count; frame++) {
        put_u16(durations, timing->starts[frame + 1] - timing->starts[frame]);
        for (guint i = first; i < end; i++)
            put_frame(frames, layer, layer->order[i], frame);
    }
    put_u32(clips, layer->desc.characters + first * layer_cell_bytes(layer));
    put_u32(clips, (end - first) * layer_cell_bytes(layer));
    put_u32(clips, timing->count);
    put_u32(clips, put_array(job, DN_MEMORY_HIGH, durations));
    put_u32(clips, put_array(job, DN_MEMORY_LOW, frames));
}

static void put_clips(MapJob *job, const LayerJob *layer, DnMapLayerData *data)
{
    g_autoptr(GByteArray) clips = g_byte_array_new();
    for (guint first = 1, end = 1; first < layer->pinned; first = end) {
        guint timing = cell_at(layer->set, layer->order[first])->timing;
        while (end < layer->pinned && cell_at(layer->set, layer->order[end])->timing == timing)
            end++;
        put_clip(job, layer, first, end, clips);
    }
    data->clip_count = clips->len / sizeof(DnMapClip);
    data->clips = put_array(job, DN_MEMORY_HIGH, clips);
}

static void put_groups(MapJob *job, const GByteArray *stored, const guint *starts, guint count,
                       DnMapLayerData *data)
{
    g_autoptr(GByteArray) groups = g_byte_array_new();
    g_autoptr(GByteArray) offsets = g_byte_array_new();
    for (guint i = 0; i < count; i++)
        put_u16(offsets, starts[i] - starts[i / DN_CELL_GROUP * DN_CELL_GROUP]);
    data->offsets = put_array(job, DN_MEMORY_LOW, offsets);
    for (guint first = 0; first < count; first += DN_CELL_GROUP) {
        g_autoptr(GByteArray) group = g_byte_array_new();
        put_bytes(group, stored->data + starts[first],
                  starts[MIN(first + DN_CELL_GROUP, count)] - starts[first]);
        put_zeros(group, READ_AHEAD_BYTES);
        put_u32(groups, put_array(job, DN_MEMORY_LOW, group));
    }
    data->groups = put_array(job, DN_MEMORY_HIGH, groups);
}

static PackedCells *pack(const LayerJob *layer, const GArray *numbered)
{
    g_autofree const guint8 **cells = g_new(const guint8 *, numbered->len);
    for (guint i = 0; i < numbered->len; i++)
        cells[i] = layer_indices(layer, g_array_index(numbered, guint, i));
    return pack_cells(cells + layer->resident, numbered->len - layer->resident,
                      cells + layer->pinned, layer->resident - layer->pinned);
}

static void put_streamed(MapJob *job, const LayerJob *layer, const GArray *numbered,
                         DnMapLayerData *data)
{
    guint count = numbered->len - layer->resident;
    gsize plain_size = count * layer_cell_bytes(layer);
    g_autoptr(PackedCells) packed =
        plain_size > MOST_UNPACKED_BYTES && layer->indices ? pack(layer, numbered) : NULL;
    if (packed && packed->data->len + packed->codes->len + packed->patterns->len < plain_size) {
        data->codes = put_array(job, DN_MEMORY_HIGH, packed->codes);
        data->patterns = put_array(job, DN_MEMORY_HIGH, packed->patterns);
        put_groups(job, packed->data, packed->starts, count, data);
        return;
    }
    g_autoptr(GByteArray) plain = g_byte_array_new();
    g_autofree guint *starts = g_new0(guint, count + 1);
    for (guint i = 0; i < count; i++) {
        put_frame(plain, layer, g_array_index(numbered, guint, layer->resident + i), 0);
        starts[i + 1] = plain->len;
    }
    put_groups(job, plain, starts, count, data);
}

static void put_palettes(MapJob *job, const LayerJob *layer, const GArray *numbered,
                         DnMapLayerData *data)
{
    g_autoptr(GByteArray) palettes = g_byte_array_new();
    gboolean differ = FALSE;
    data->palette = layer->palettes[0];
    for (guint i = 0; i < numbered->len; i++) {
        put_u8(palettes, layer->palettes[g_array_index(numbered, guint, i)]);
        differ |= palettes->data[i] != data->palette;
    }
    data->palettes = differ ? put_array(job, DN_MEMORY_HIGH, palettes) : 0;
}

static void put_grid(MapJob *job, const LayerJob *layer, const GArray *numbered,
                     DnMapLayerData *data)
{
    const CellSet *set = layer->set;
    g_autofree guint *code_of = g_new(guint, numbered->len);
    for (guint i = 0; i < numbered->len; i++)
        code_of[g_array_index(numbered, guint, i)] = i + 3 * MIN(i, data->flippable);
    gsize places = (gsize)set->size[0] * set->size[1];
    g_autofree guint16 *codes = g_new(guint16, places);
    for (gsize i = 0; i < places; i++)
        codes[i] = code_of[set->grid[i] >> CELL_FLIP_BITS] + set->grid[i] % (1 << CELL_FLIP_BITS);
    map_put_blocks(job, codes, set->size, data);
}

void map_put_cells(MapJob *job, const LayerJob *layer, DnMapLayerData *data)
{
    g_autoptr(GArray) numbered = number_cells(layer, data);
    data->resident = layer->resident;
    data->slots = layer->slots;
    put_grid(job, layer, numbered, data);
    for (guint i = 0; i < layer->resident; i++)
        put_frame(layer->upload, layer, layer->order[i], 0);
    if (layer->palettes)
        put_palettes(job, layer, numbered, data);
    put_clips(job, layer, data);
    put_streamed(job, layer, numbered, data);
}
