/* A layer of cells: its resident cells, clips, packed cells, blocks and grid. */
#include "base/bytes.h"
#include "base/error.h"
#include "compile/map/job.h"
#include "compile/map/pack.h"

enum {
    MAX_BLOCKS = 1 << 16,
    MOST_UNPACKED_BYTES = 48 << 10, /* Packing so little would not pay for its tables. */
    READ_AHEAD_BYTES = 4,
};

/* As VRAM holds it. */
static void put_frame(GByteArray *out, const LayerJob *layer, guint cell, guint frame)
{
    const guint8 *pixels = layer_indices(layer, cell) + (gsize)frame * DN_CELL_PIXELS;
    if (layer->depth == DN_VDP2_256_COLOURS) {
        put_bytes(out, pixels, DN_CELL_PIXELS);
        return;
    }
    for (int i = 0; i < DN_CELL_PIXELS; i += 2)
        put_u8(out, pixels[i] << 4 | pixels[i + 1]);
}

static DnMapLink put_array(MapJob *job, DnMemory memory, const GByteArray *bytes)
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

static void put_resident(MapJob *job, const LayerJob *layer)
{
    g_autoptr(GByteArray) cells = g_byte_array_new();
    for (guint i = 0; i < layer->resident; i++)
        put_frame(cells, layer, layer->order[i], 0);
    memcpy(job->vram->data + layer->desc.characters, cells->data, cells->len);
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
    put_u32(clips, frames->len / timing->count);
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
    g_autoptr(PackedCells) packed = plain_size > MOST_UNPACKED_BYTES ? pack(layer, numbered) : NULL;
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

/* Past the picture's edge a block is empty. */
static void read_block(const CellSet *set, const guint *code_of, int left, int top, guint16 *block)
{
    for (int i = 0; i < DN_BLOCK_CELLS; i++) {
        int x = left + i % DN_BLOCK_SIDE, y = top + i / DN_BLOCK_SIDE;
        guint32 place =
            x < set->size[0] && y < set->size[1] ? set->grid[(gsize)y * set->size[0] + x] : 0;
        block[i] = GUINT16_TO_BE(code_of[place >> CELL_FLIP_BITS] + place % (1 << CELL_FLIP_BITS));
    }
}

static guint file_block(GHashTable *known, GByteArray *blocks, const guint16 *block)
{
    g_autoptr(GBytes) key = g_bytes_new(block, DN_BLOCK_CELLS * sizeof *block);
    void *number;
    if (g_hash_table_lookup_extended(known, key, NULL, &number))
        return GPOINTER_TO_UINT(number);
    guint next = g_hash_table_size(known);
    g_hash_table_insert(known, g_steal_pointer(&key), GUINT_TO_POINTER(next));
    put_bytes(blocks, block, DN_BLOCK_CELLS * sizeof *block);
    return next;
}

static gboolean put_grid(MapJob *job, const LayerJob *layer, const GArray *numbered,
                         DnMapLayerData *data, GError **error)
{
    const CellSet *set = layer->set;
    g_autofree guint *code_of = g_new(guint, numbered->len);
    for (guint i = 0; i < numbered->len; i++)
        code_of[g_array_index(numbered, guint, i)] = i + 3 * MIN(i, data->flippable);
    g_autoptr(GHashTable) known =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GByteArray) blocks = g_byte_array_new();
    g_autoptr(GByteArray) grid = g_byte_array_new();
    guint16 block[DN_BLOCK_CELLS] = { 0 };
    file_block(known, blocks, block);
    for (int top = 0; top < set->size[1] + DN_BLOCK_SIDE; top += DN_BLOCK_SIDE) {
        for (int left = 0; left < set->size[0] + DN_BLOCK_SIDE; left += DN_BLOCK_SIDE) {
            read_block(set, code_of, left, top, block);
            put_u16(grid, file_block(known, blocks, block));
        }
    }
    if (g_hash_table_size(known) > MAX_BLOCKS)
        return fail(
            error, job->path,
            "layer '%s' has %u different squares of 32x32 pixels, more than the console can "
            "hold; make it smaller, or repeat more of it",
            layer->label, g_hash_table_size(known));
    data->grid = put_array(job, DN_MEMORY_LOW, grid);
    data->blocks = put_array(job, DN_MEMORY_LOW, blocks);
    return TRUE;
}

gboolean map_put_cells(MapJob *job, const LayerJob *layer, DnMapLayerData *data, GError **error)
{
    g_autoptr(GArray) numbered = number_cells(layer, data);
    data->resident = layer->resident;
    data->slots = layer->slots;
    if (!put_grid(job, layer, numbered, data, error))
        return FALSE;
    put_resident(job, layer);
    put_palettes(job, layer, numbered, data);
    put_clips(job, layer, data);
    put_streamed(job, layer, numbered, data);
    return TRUE;
}
