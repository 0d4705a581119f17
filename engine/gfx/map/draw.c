/* The master sets the layers' registers, while the slave brings their cells into VRAM. */
#include "gfx/map/end_frame.h"
#include "gfx/map/map.h"
#include "saturn/vdp2.h"
#include "saturn/vdp2_layers.h"
#include "saturn/vdp2_text.h"

#include <dn/assert.h>
#include <dn/cycles.h>
#include <dn/job.h>

enum { COLOUR_BANK = 256, OPACITY_UNKNOWN = -1, SCROLL_MASK = 0x7FF, BLACKOUT_HASTE = 4 };

static const DnMap *shown;
static uint8_t shown_layers; /* A bit for each. */
static DnJob filling;
static uint32_t slave_cycles;
static bool slave_has_filled; /* Since the master last emptied its cache. */

static DnVdp2LayerDesc describe(const DnMap *map, const DnMapLayerData *data)
{
    bool is_bitmap = dn_map_layer_is_bitmap(data);
    return (DnVdp2LayerDesc){
        .layout = data->layout,
        .depth = data->depth,
        .address = data->address,
        .characters = data->characters,
        .character_bytes = data->character_bytes,
        .first_colour = is_bitmap ? data->first_colour & -COLOUR_BANK : 0,
        .priority = data->priority,
        .line_table = data->line_table,
        .no_line_zoom = true,
        .wide = !is_bitmap && dn_map_ring_side(map->header->screen[0]) > DN_PAGE_SIDE,
        .tall = !is_bitmap && dn_map_ring_side(map->header->screen[1]) > DN_PAGE_SIDE,
    };
}

static bool is_shown(const DnMap *map)
{
    bool leased = map == shown && map->was_shown;
    for (int i = 0; i < map->layer_count; i++)
        leased = leased && dn_vdp2_layer_is_leased(map->layers[i].data->layer);
    return leased;
}

static void show(DnMap *map)
{
    for (DnVdp2Layer layer = DN_NBG0; layer <= DN_NBG3; layer++) {
        if (shown_layers & (1 << layer) && dn_vdp2_layer_is_leased(layer))
            dn_vdp2_hide_layer(layer);
    }
    const DnMapHeader *header = map->header;
    dn_vdp2_text_prefer(header->text_layer);
    shown = map;
    shown_layers = 0;
    for (DnOpenLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        DnVdp2LayerDesc desc = describe(map, layer->data);
        DN_CHECK(dn_vdp2_show_layer(layer->data->layer, &desc));
        shown_layers |= 1 << layer->data->layer;
        layer->shown_opacity = OPACITY_UNKNOWN;
        if (!map->was_shown)
            dn_clips_start(map, layer);
    }
    if (header->has_back && header->back[0] == header->back[1])
        dn_vdp2_set_back_colour(header->back[0]);
    else if (header->has_back)
        dn_vdp2_set_back_gradient(header->back[0], header->back[1]);
    map->was_shown = true;
}

static void set_opacity(DnOpenLayer *layer)
{
    const DnMapLayer *settings = &layer->settings;
    DnFixed wanted = dn_clamp(settings->opacity, 0, DN_FIXED_ONE);
    /* The chip darkens a pixel after blending, as if it were all the top layer's. */
    if (layer->data->priority > DN_PRIORITY_BLENDED_SPRITES &&
        (settings->additive || wanted < DN_FIXED_ONE))
        wanted =
            dn_fixed_mul(wanted, dn_max(DN_FIXED_ONE - BLACKOUT_HASTE * dn_blackout_depth(), 0));
    int opacity = dn_fixed_round(wanted * DN_VDP2_OPAQUE);
    if (settings->additive)
        opacity = dn_min(opacity, 1);
    if (opacity == layer->shown_opacity)
        return;
    layer->shown_opacity = opacity;
    dn_vdp2_blend_layer(layer->data->layer, opacity);
    dn_vdp2_set_field(dn_vdp2_registers()->prin, layer->data->layer, 8,
                      opacity ? layer->data->priority : 0);
}

/* Moves a layer's offset on, and keeps it within one repeat so that it never overflows. */
static void drift(DnFixed *offset, DnFixed speed, DnFixed seconds, int period)
{
    if (!speed)
        return;
    *offset = (DnFixed)((uint32_t)*offset + (uint32_t)dn_fixed_mul(speed, seconds));
    if (period && dn_abs(*offset) >= dn_fixed_from_int(period))
        *offset %= dn_fixed_from_int(period);
}

/* The pixel of a layer that is at the screen's first, along one axis. */
static int scroll_of(const DnMap *map, DnOpenLayer *layer, int axis, DnCamera2 camera,
                     DnFixed seconds)
{
    const DnMapLayerData *data = layer->data;
    DnMapLayer *settings = &layer->settings;
    DnFixed *offset = axis ? &settings->offset.y : &settings->offset.x;
    int period = data->repeats[axis] ? data->size[axis] * DN_CELL_SIDE : 0;
    drift(offset, axis ? settings->drift.y : settings->drift.x, seconds, period);

    DnFixed parallax = axis ? settings->parallax.y : settings->parallax.x;
    /* From the whole pixel, so that no layer moves while the world stands still. */
    int eye = dn_fixed_floor(axis ? camera.position.y : camera.position.x);
    int64_t scroll = dn_mul_wide(eye, parallax) - *offset - data->origin[axis];
    if (map->header->centred) {
        DnFixed middle = (axis ? dn_screen_size().y : dn_screen_size().x) / 2;
        scroll +=
            dn_mul_wide(DN_FIXED_ONE - parallax, map->header->parallax_origin[axis] - middle) >> 16;
    }
    int pixel = (int)((scroll + DN_FIXED_HALF) >> 16);
    return period && (unsigned)pixel >= (unsigned)period ? pixel % period : pixel;
}

static void place(const DnMap *map, DnOpenLayer *layer, DnCamera2 camera, DnFixed seconds)
{
    const DnMapLayerData *data = layer->data;
    int scroll[2], corner[2];
    for (int axis = 0; axis < 2; axis++) {
        scroll[axis] = scroll_of(map, layer, axis, camera, seconds);
        corner[axis] = scroll[axis] - data->reach[axis];
    }
    if (data->line_table)
        dn_lines_queue(layer, scroll[1], seconds);
    layer->needs_fill = !dn_map_layer_is_bitmap(data) && dn_stream_aim(&layer->stream, corner);
    for (int axis = 0; axis < 2; axis++)
        scroll[axis] = (scroll[axis] + layer->stream.bias[axis] * DN_CELL_SIDE) & SCROLL_MASK;
    dn_vdp2_scroll_layer(data->layer, dn_fixed_from_int(scroll[0]), dn_fixed_from_int(scroll[1]));
}

static void fill_layers(const DnMap *map)
{
    for (int i = 0; i < map->layer_count; i++) {
        if (map->layers[i].needs_fill)
            dn_stream_fill(&map->layers[i].stream);
    }
}

static void fill_on_slave(void *map)
{
    uint32_t start = dn_cycles();
    fill_layers(map);
    slave_cycles = dn_cycles() - start;
}

static void start_filling(DnMap *map)
{
    bool any = false, cut = false;
    for (int i = 0; i < map->layer_count; i++) {
        any |= map->layers[i].needs_fill;
        cut |= map->layers[i].needs_fill && map->layers[i].stream.is_cut;
    }
    /* There is room for the new picture beside one old one, but not beside two. */
    if (cut)
        dn_frame_flush();
    if (any && dn_job_idle()) {
        filling = dn_job_start(fill_on_slave, map);
        slave_has_filled = true;
    } else if (any) {
        /* The slave may be busy for frames with a job of the game's. */
        if (slave_has_filled)
            dn_job_wait(0);
        slave_has_filled = false;
        fill_layers(map);
    }
}

void dn_map_draw(DnFrame *frame, DnMap *map, DnCamera2 camera)
{
    dn_job_wait_raw(filling);
    dn_map_refresh(map);
    if (!is_shown(map))
        show(map);
    DnFixed seconds = dn_fixed_mul(dn_frame_seconds(frame), map->pace);
    bool adds = false;
    for (DnOpenLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        dn_vdp2_lease_layer(layer->data->layer);
        place(map, layer, camera, seconds);
        set_opacity(layer);
        adds |= layer->settings.additive && layer->shown_opacity;
    }
    if (adds != !!(dn_vdp2_shadow()->ccctl & DN_CCCTL_ADD))
        dn_vdp2_registers()->ccctl ^= DN_CCCTL_ADD;
    start_filling(map);
    dn_clips_step(map, seconds);
}

uint32_t dn_map_end_frame(void)
{
    if (!filling)
        return 0;
    dn_job_wait_raw(filling);
    filling = 0;
    return *dn_uncached(&slave_cycles);
}
