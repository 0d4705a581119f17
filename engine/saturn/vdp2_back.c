/* The back screen and the colour offset. */
#include "saturn/vdp2.h"

#include "format/vdp2.h"
#include "saturn/vdp2_layers.h"

#include <dn/fixed.h>

static uint16_t back_colour;

uint16_t dn_vdp2_back_colour(void)
{
    return back_colour;
}

uint16_t dn_vdp2_mix_colours(uint16_t from, uint16_t to, unsigned step, unsigned steps)
{
    unsigned weight = (256 * step + steps / 2) / steps;
    unsigned mixed = 0;
    for (unsigned mask = 0x1F; mask <= 0x7C00; mask <<= 5) {
        unsigned half = (mask & -mask) * 128;
        mixed |= (((from & mask) * (256 - weight) + (to & mask) * weight + half) >> 8) & mask;
    }
    return mixed;
}

void dn_vdp2_set_back_colour(uint16_t colour)
{
    back_colour = colour;
    dn_vdp2_queue_fill(DN_VDP2_BACK_COLOURS, colour, 2);
    if (dn_vdp2_shadow()->bkta != DN_VDP2_BACK_COLOURS / 2)
        dn_vdp2_registers()->bkta = DN_VDP2_BACK_COLOURS / 2;
}

void dn_vdp2_set_back_gradient(uint16_t top, uint16_t bottom)
{
    unsigned count = dn_fixed_floor(dn_screen_size().y);
    uint16_t *lines = dn_vdp2_queue_vram(DN_VDP2_BACK_COLOURS, 2 * count);
    for (unsigned y = 0; y < count; y++)
        lines[y] = dn_vdp2_mix_colours(top, bottom, y, count - 1);
    back_colour = lines[count / 2];
    dn_vdp2_registers()->bkta = DN_BKTA_PER_LINE | DN_VDP2_BACK_COLOURS / 2;
}

static void set_offset(DnVdp2Registers *registers, int which, const int channels[3])
{
    registers->offset[which].red = dn_clamp(channels[0], -255, 255);
    registers->offset[which].green = dn_clamp(channels[1], -255, 255);
    registers->offset[which].blue = dn_clamp(channels[2], -255, 255);
}

void dn_vdp2_set_colour_offsets(const int sprites[3], const int backgrounds[3])
{
    DnVdp2Registers *registers = dn_vdp2_registers();
    set_offset(registers, 0, sprites);
    set_offset(registers, 1, backgrounds);
    registers->clofsl = (DN_SCREEN_LAYERS | DN_SCREEN_BACK) & ~dn_vdp2_yielding_layers();
}

void dn_vdp2_set_colour_offset(int red, int green, int blue)
{
    DnVdp2Registers *registers = dn_vdp2_registers();
    set_offset(registers, 0, (const int[]){ red, green, blue });
    registers->clofsl = 0;
}
