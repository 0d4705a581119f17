/* The header, and what is alike in every layer. */
#include "base/bytes.h"
#include "compile/map/job.h"

enum { BITMAP_WIDTH = 512, BITMAP_HEIGHT = 256, LINK_ALIGNMENT = 4 };

DnLink map_put(MapJob *job, DnMemory memory, const void *data, gsize size)
{
    if (!size)
        return 0;
    DnMemory other = memory == DN_MEMORY_HIGH ? DN_MEMORY_LOW : DN_MEMORY_HIGH;
    if (job->parts[memory]->len + size + LINK_ALIGNMENT > job->shares[memory] &&
        job->parts[other]->len + size + LINK_ALIGNMENT <= job->shares[other])
        memory = other;
    DnLink link = put_align(job->parts[memory], LINK_ALIGNMENT);
    put_bytes(job->parts[memory], data, size);
    return memory == DN_MEMORY_LOW ? link | DN_LINK_IN_LOW_RAM : link;
}

static void put_cell_row(const LayerJob *layer, guint32 place, guint row)
{
    guint cell = place >> CELL_FLIP_BITS;
    guint8 bytes[2 * DN_CELL_SIDE], *out = bytes;
    for (guint x = 0; x < DN_CELL_SIDE; x++) {
        guint at = (row * DN_CELL_SIDE + x) ^ flip_mask(place);
        if (!layer->indices)
            *out++ = cell_pixels(layer->set, cell)[at] >> 8;
        *out++ =
            layer->indices ? layer_indices(layer, cell)[at] : cell_pixels(layer->set, cell)[at];
    }
    put_bytes(layer->upload, bytes, out - bytes);
}

/* A picture that repeats fills the bitmap; any other leaves the rest empty. */
static void put_bitmap(const LayerJob *layer, DnMapLayerData *data)
{
    const CellSet *set = layer->set;
    guint size = layer->desc.layout - DN_VDP2_BITMAP_512X256;
    int width = BITMAP_WIDTH << size / 2, height = BITMAP_HEIGHT << size % 2;
    data->size[0] = width / DN_CELL_SIDE;
    data->size[1] = height / DN_CELL_SIDE;
    for (int y = 0; y < height; y++) {
        int row = layer->source->repeats[1] ? y / DN_CELL_SIDE % set->size[1] : y / DN_CELL_SIDE;
        for (int x = 0; x < data->size[0]; x++) {
            int column = layer->source->repeats[0] ? x % set->size[0] : x;
            gboolean is_inside = column < set->size[0] && row < set->size[1];
            put_cell_row(layer, is_inside ? set->grid[row * set->size[0] + column] : 0,
                         y % DN_CELL_SIDE);
        }
    }
}

static void put_cycles(MapJob *job, const MapLayerSource *source, DnMapLayerData *data)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    for (const MapCycle *cycle = source->cycles; cycle < source->cycles + DN_MAP_LAYER_CYCLES;
         cycle++) {
        if (!cycle->count)
            continue;
        put_fixed(out, cycle->speed);
        put_u32(out, cycle->count);
        for (int i = 0; i < DN_MAP_CYCLE_COLOURS; i++)
            put_u16(out, cycle->colours[i]);
        data->cycle_count++;
    }
    data->cycles = map_put(job, DN_MEMORY_LOW, out->data, out->len);
}

static void put_pair(GByteArray *out, const double pair[2])
{
    put_fixed(out, pair[0]);
    put_fixed(out, pair[1]);
}

static void put_settings(GByteArray *out, const MapLayerSource *source)
{
    put_pair(out, source->parallax);
    put_pair(out, (const double[]){ source->origin[0], source->origin[1] });
    put_pair(out, source->drift);
    put_fixed(out, 1 - source->transparency);
    put_pair(out, source->wave_height);
    put_fixed(out, source->wave_length ? source->wave_length : 64);
    put_fixed(out, source->wave_speed);
}

static void put_record(GByteArray *out, const LayerJob *layer, const DnMapLayerData *data)
{
    const MapLayerSource *source = layer->source;
    const DnVdp2LayerDesc *desc = &layer->desc;
    put_u32(out, data->names);
    put_settings(out, source);
    put_u32(out, data->size[0] << 16 | data->size[1]);
    put_u32(out, layer->reach[0] << 16 | layer->reach[1]);
    const guint8 bytes[] = { !!source->repeats[0], !!source->repeats[1], !!source->additive,
                             layer->is_ring_wide,  layer->layer,         desc->priority,
                             desc->layout,         desc->depth };
    put_bytes(out, bytes, sizeof bytes);
    const guint32 words[] = {
        desc->address,
        desc->characters,
        desc->character_bytes,
        desc->line_table,
        layer->first_colour << 16 | layer->colour_count,
        data->cycle_count,
        data->clip_count,
        data->cycles,
        data->clips,
        data->rows,
        data->blocks,
        data->block_side << 16 | data->number_bytes,
        data->resident,
        data->flippable,
        data->slots,
        data->palette,
        data->palettes,
        data->groups,
        data->offsets,
        data->codes,
        data->patterns,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        put_u32(out, words[i]);
}

static void put_layer(MapJob *job, const LayerJob *layer, GByteArray *header)
{
    const char *name = layer->source->name ? layer->source->name : "";
    DnMapLayerData data = { .names = map_put(job, DN_MEMORY_LOW, name, strlen(name) + 1),
                            .size = { layer->set->size[0], layer->set->size[1] } };
    put_cycles(job, layer->source, &data);
    if (layer->is_bitmap)
        put_bitmap(layer, &data);
    else
        map_put_cells(job, layer, &data);
    put_record(header, layer, &data);
}

static void put_head(MapJob *job, GByteArray *out)
{
    const MapSource *source = job->source;
    MapRegion bounds = source->bounds;
    put_pair(out, (const double[]){ bounds.x, bounds.y });
    put_pair(out, (const double[]){ bounds.x + bounds.width, bounds.y + bounds.height });
    put_pair(out, source->parallax_origin);
    put_pair(out, job->start);
    put_u32(out, (guint32)source->back[0] << 16 | source->back[1]);
    put_u32(out, job->screen[0] << 16 | job->screen[1]);
    const guint8 bytes[] = { !!source->centred, !!source->has_back, !!job->has_start,
                             job->text_layer };
    put_bytes(out, bytes, sizeof bytes);
    put_u32(out, job->layer_count);
    put_u32(out, source->entities ? source->entities->len : 0);
    put_u32(out, map_put_entities(job));
}

void map_write(MapJob *job)
{
    GByteArray *high = job->parts[DN_MEMORY_HIGH];
    gsize extra_size = 0;
    const void *extra =
        job->source->extra ? g_bytes_get_data(job->source->extra, &extra_size) : NULL;
    put_zeros(high, sizeof(DnMapHeader));
    if (extra_size)
        put_bytes(high, extra, extra_size);

    g_autoptr(GByteArray) header = g_byte_array_new();
    put_head(job, header);
    for (guint i = 0; i < job->layer_count; i++)
        put_layer(job, &job->layers[i], header);
    g_assert(header->len ==
             offsetof(DnMapHeader, layers) + job->layer_count * sizeof(DnMapLayerData));
    memcpy(high->data, header->data, header->len);
    patch_u32(high, offsetof(DnMapHeader, extra_size), extra_size);
}
