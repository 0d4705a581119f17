/* Line scroll: a table in VRAM tells each line of the screen where to look. */
#include "gfx/map/map.h"

#include <dn/vdp2.h>

enum { SINE_BITS = 8, SINE_STEPS = 1 << SINE_BITS, SINE_ONE_SHIFT = 8, HEIGHT_SHIFT = 8 };

typedef struct Line {
    int32_t x, y;
} Line;

/* A longest shift, for a layer whose names hold all of it. */
#define UNLIMITED_REACH 127

static const int16_t *sines(void)
{
    static int16_t table[SINE_STEPS];
    if (!table[SINE_STEPS / 4]) {
        for (int i = 0; i < SINE_STEPS; i++)
            table[i] = dn_sin(i << (16 - SINE_BITS)) >> (16 - SINE_ONE_SHIFT);
    }
    return table;
}

static int16_t height_within(DnFixed height, int reach)
{
    DnFixed limit = dn_fixed_from_int(dn_min(reach, UNLIMITED_REACH));
    return dn_clamp(height, -limit, limit) >> HEIGHT_SHIFT;
}

static void add_shifts(Line *lines, int count, const int16_t *shifts, int reach)
{
    DnFixed limit = dn_fixed_from_int(reach);
    for (int y = 0; y < count; y++)
        lines[y].x = dn_clamp(lines[y].x - dn_fixed_from_int(shifts[y]), -limit, limit);
}

void dn_lines_queue(DnOpenLayer *layer, int top, DnFixed seconds)
{
    const DnMapLayerData *data = layer->data;
    const DnRipple *wave = &layer->settings.wave;
    bool is_whole = data->is_ring_wide || dn_map_layer_is_bitmap(data);
    int reach = is_whole ? DN_MAP_MAX_SIDE : data->reach[0];
    int16_t across = height_within(wave->height.x, reach);
    int16_t down = height_within(wave->height.y, data->reach[1]);

    layer->wave_phase += (uint32_t)dn_fixed_mul(wave->speed, seconds) << 16;
    uint32_t step = (uint32_t)dn_fixed_div(DN_FIX(256), dn_max(wave->length, DN_FIX(2))) << 8;
    uint32_t phase = layer->wave_phase + top * step;

    int count = dn_fixed_floor(dn_screen_size().y);
    Line *lines = dn_vdp2_queue_vram(data->line_table, count * sizeof *lines);
    const int16_t *table = sines();
    DnFixed row = DN_FIXED_HALF;
    for (Line *line = lines; line < lines + count; line++, phase += step, row += DN_FIXED_ONE) {
        int16_t sine = table[phase >> (32 - SINE_BITS)];
        line->x = (sine * across + DN_FIXED_HALF) & -DN_FIXED_ONE;
        line->y = (sine * down + row) & -DN_FIXED_ONE;
    }
    if (layer->settings.line_shifts)
        add_shifts(lines, count, layer->settings.line_shifts, reach);
}
