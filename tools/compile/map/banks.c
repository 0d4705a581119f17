/*
 * Tries places for each layer's names and characters until the engine's own planner finds legal
 * access patterns. Layers are first kept in banks of their own, which leaves the CPUs the most time
 * to write to each.
 */
#include "compile/map/job.h"

enum { BANKS = DN_VDP2_VRAM_BYTES / DN_VDP2_BANK_BYTES, LINE_BYTES = 8, A0 = 0, A1, B0, B1 };

/* The banks that hold the names of even and of odd layers. Text has its own in B1. */
static const guint8 name_banks[][2] = { { B1, B1 }, { B1, B0 }, { B1, A0 }, { B0, B0 },
                                        { A0, A0 }, { A1, A1 }, { A1, A0 }, { A1, B0 } };

typedef struct Attempt {
    MapJob *job;
    const guint8 *names;
    guint starts[DN_MAP_MAX_LAYERS]; /* The bank from which each layer looks for room. */
    gboolean with_text;
} Attempt;

gsize layer_fixed_bytes(const MapJob *job, const LayerJob *layer)
{
    if (!layer->is_bitmap)
        return (gsize)dn_map_ring_side(job->screen[0]) * dn_map_ring_side(job->screen[1]) * 4;
    guint size = layer->desc.layout - DN_VDP2_BITMAP_512X256;
    return (gsize)DN_VDP2_BANK_BYTES << (size / 2 + size % 2 + (layer->depth == DN_VDP2_RGB));
}

gsize layer_line_bytes(const MapJob *job, const LayerJob *layer)
{
    return layer->reach[0] || layer->reach[1] ? job->screen[1] * LINE_BYTES : 0;
}

static gboolean take(MemoryMap *room, gsize size, gsize alignment, guint32 start, guint32 end,
                     guint32 *address)
{
    MemoryRequest request = { DN_MEMORY_VDP2, size, alignment, start, .end = end };
    return memory_take(room, request, MAP_OWNER, address);
}

/* From the top of their bank, so that characters can run into it from the bank below. */
static gboolean take_names(MemoryMap *room, gsize size, guint bank, guint32 *address)
{
    guint32 start = bank * DN_VDP2_BANK_BYTES;
    for (guint32 end = start + DN_VDP2_BANK_BYTES; end >= start + size; end -= DN_PAGE_BYTES) {
        if (take(room, size, DN_PAGE_BYTES, end - size, end, address))
            return TRUE;
    }
    return FALSE;
}

static gboolean take_memory(const Attempt *attempt, MemoryMap *room)
{
    MapJob *job = attempt->job;
    gboolean taken = TRUE;
    for (guint i = 0; i < job->layer_count && taken; i++) {
        LayerJob *layer = &job->layers[i];
        gsize size = layer_fixed_bytes(job, layer);
        taken = layer->is_bitmap
                    ? take(room, size, DN_VDP2_BANK_BYTES, attempt->starts[i] * DN_VDP2_BANK_BYTES,
                           DN_VDP2_VRAM_BYTES, &layer->desc.address)
                    : take_names(room, size, attempt->names[i % 2], &layer->desc.address);
    }
    for (guint i = 0; i < job->layer_count && taken; i++) {
        DnVdp2LayerDesc *desc = &job->layers[i].desc;
        taken =
            !desc->character_bytes ||
            take(room, desc->character_bytes, layer_cell_bytes(&job->layers[i]),
                 attempt->starts[i] * DN_VDP2_BANK_BYTES, DN_VDP2_VRAM_BYTES, &desc->characters);
    }
    /* Address 0 would mean no table. */
    for (guint i = 0; i < job->layer_count && taken; i++) {
        gsize size = layer_line_bytes(job, &job->layers[i]);
        taken = !size || take(room, size, LINE_BYTES, LINE_BYTES, DN_VDP2_VRAM_BYTES,
                              &job->layers[i].desc.line_table);
    }
    return taken;
}

static gboolean is_legal(const Attempt *attempt)
{
    const MapJob *job = attempt->job;
    DnVdp2Setup setup = { 0 };
    dn_vdp2_default_registers(&setup.registers);
    if (dn_map_ring_side(job->screen[0]) > DN_PAGE_SIDE)
        setup.registers.tvmd |= DN_TVMD_DOUBLE_WIDTH;
    DnRotationDesc floor = dn_vdp2_floor_desc(0);
    DnVdp2LayerDesc sky = dn_vdp2_sky_desc(0), text = dn_vdp2_text_desc();
    if (job->beside_floor)
        dn_vdp2_describe_rotation(&setup, &floor);
    if (job->beside_sky)
        dn_vdp2_describe_layer(&setup, DN_NBG0, &sky);
    if (attempt->with_text)
        dn_vdp2_describe_layer(&setup, job->text_layer, &text);
    for (const LayerJob *layer = job->layers; layer < job->layers + job->layer_count; layer++) {
        if (!dn_vdp2_is_possible(layer->layer, &layer->desc))
            return FALSE;
        dn_vdp2_describe_layer(&setup, layer->layer, &layer->desc);
    }
    return dn_vdp2_plan(&setup);
}

static gboolean try_places(const Attempt *attempt)
{
    g_autoptr(MemoryMap) room = memory_map_copy(attempt->job->room);
    if (!take_memory(attempt, room) || !is_legal(attempt))
        return FALSE;
    memory_map_free(attempt->job->room);
    attempt->job->room = g_steal_pointer(&room);
    return TRUE;
}

static gboolean try_all(MapJob *job, gboolean with_text)
{
    guint ways = 1U << 2 * job->layer_count;
    for (gsize names = 0; names < G_N_ELEMENTS(name_banks); names++) {
        for (guint way = 0; way < ways; way++) {
            Attempt attempt = { job, name_banks[names], .with_text = with_text };
            for (guint i = 0; i < job->layer_count; i++)
                attempt.starts[i] = (i + (way >> 2 * i)) % BANKS;
            if (try_places(&attempt))
                return TRUE;
        }
    }
    return FALSE;
}

gboolean map_place_layers(MapJob *job)
{
    if (job->text_fits && try_all(job, TRUE))
        return TRUE;
    if (!try_all(job, FALSE))
        return FALSE;
    job->text_fits = FALSE;
    return TRUE;
}
