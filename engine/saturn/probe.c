#include <dn/probe.h>

#include "saturn/bus.h"
#include "saturn/scsp.h"
#include "saturn/vdp1.h"
#include "saturn/vdp2.h"

#define FRAME_BUFFER_ADDRESS 0x25C80000U

enum { RAM_MASK = 0x7FFFE, COLOUR_MASK = 0xFFE, BUFFER_WIDTH = 512, BUFFER_HEIGHT = 256 };

uint16_t dn_probe_word(DnProbe memory, uint32_t offset)
{
    switch (memory) {
    case DN_PROBE_VDP1:
        return DN_REG16(DN_VDP1_VRAM_ADDRESS + (offset & RAM_MASK));
    case DN_PROBE_VDP2:
        return DN_REG16(DN_VDP2_VRAM_ADDRESS + (offset & RAM_MASK));
    case DN_PROBE_COLOUR:
        return DN_REG16(DN_VDP2_CRAM_ADDRESS + (offset & COLOUR_MASK));
    default:
        return *dn_scsp_ram(offset & RAM_MASK);
    }
}

uint16_t dn_probe_pixel(int x, int y)
{
    uint32_t index = (uint32_t)y % BUFFER_HEIGHT * BUFFER_WIDTH + (uint32_t)x % BUFFER_WIDTH;
    return DN_REG16(FRAME_BUFFER_ADDRESS + sizeof(uint16_t) * index);
}
