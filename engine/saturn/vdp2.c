/* The chip itself: its memories, and the state that every picture starts from. */
#include "saturn/vdp2.h"

#include "format/vdp2.h"
#include "saturn/vdp2_describe.h"
#include "saturn/vdp2_text.h"

#include <dn/assert.h>
#include <stddef.h>

#define CHIP ((volatile DnVdp2Registers *)0x25F80000)

enum { POLLS_IN_TWO_FIELDS = 50000 };

void dn_vdp2_copy(uintptr_t address, const void *data, uint32_t bytes)
{
    const uint16_t *from = data;
    volatile uint16_t *to = (volatile uint16_t *)address;
    if (((address | (uintptr_t)data) & 3) == 0) {
#pragma GCC unroll 4
        for (uint32_t pairs = bytes / 4; pairs; pairs--, from += 2, to += 2)
            *(volatile uint32_t *)to = *(const uint32_t *)from;
        bytes %= 4;
    }
    for (uint32_t words = bytes / 2; words; words--)
        *to++ = *from++;
}

void dn_vdp2_fill(uintptr_t address, uint16_t word, uint32_t bytes)
{
    volatile uint16_t *to = (volatile uint16_t *)address;
    for (uint32_t words = bytes / 2; words; words--)
        *to++ = word;
}

uintptr_t dn_vdp2_vram_range(uint32_t offset, uint32_t bytes)
{
    DN_ASSERT(offset <= DN_VDP2_VRAM_BYTES && bytes <= DN_VDP2_VRAM_BYTES - offset,
              "the write leaves VDP2's VRAM");
    DN_ASSERT((offset | bytes) % 2 == 0, "VDP2's VRAM is written in whole words");
    return DN_VDP2_VRAM_ADDRESS + offset;
}

uintptr_t dn_vdp2_colour_range(uint32_t first, uint32_t count)
{
    DN_ASSERT(first <= DN_CRAM_COLOURS && count <= DN_CRAM_COLOURS - first,
              "the write leaves colour RAM");
    return DN_VDP2_CRAM_ADDRESS + 2 * first;
}

void dn_vdp2_write_vram(uint32_t offset, const void *data, uint32_t bytes)
{
    dn_vdp2_copy(dn_vdp2_vram_range(offset, bytes), data, bytes);
}

void dn_vdp2_write_colours(uint32_t first, const uint16_t *colours, uint32_t count)
{
    dn_vdp2_copy(dn_vdp2_colour_range(first, count), colours, 2 * count);
}

uint16_t dn_vdp2_read_colour(uint32_t entry)
{
    return ((volatile const uint16_t *)DN_VDP2_CRAM_ADDRESS)[entry % DN_CRAM_COLOURS];
}

void dn_vdp2_write_registers(const DnVdp2Registers *registers)
{
    CHIP->exten = registers->exten;
    CHIP->vrsize = registers->vrsize;
    CHIP->ramctl = registers->ramctl;
    dn_vdp2_copy((uintptr_t)CHIP->cyc, registers->cyc,
                 sizeof *registers - offsetof(DnVdp2Registers, cyc));
}

void dn_vdp2_write_mode(uint16_t tvmd)
{
    CHIP->tvmd = tvmd;
}

bool dn_vdp2_is_pal(void)
{
    return CHIP->tvstat & DN_TVSTAT_PAL;
}

bool dn_vdp2_is_wide(void)
{
    return CHIP->tvmd & DN_TVMD_WIDE;
}

void dn_vdp2_poll_vblank(void)
{
    /* TVSTAT is no use with the display off. Reading EXTEN latches the line counter. */
    for (int i = 0; i < POLLS_IN_TWO_FIELDS; i++) {
        (void)CHIP->exten;
        if (CHIP->vcnt == DN_SCREEN_HEIGHT + 1)
            return;
    }
}

void dn_vdp2_reset(DnVdp2Registers *registers, uint16_t mode)
{
    dn_vdp2_default_registers(registers);
    registers->tvmd |= mode;
    dn_vdp2_write_mode(registers->tvmd & ~DN_TVMD_DISPLAY);
    dn_vdp2_write_registers(registers);
}

void dn_vdp2_init(void)
{
    dn_vdp2_discard_queue();
    dn_vdp2_reset(dn_vdp2_registers(), dn_vdp2_screen_mode());
    dn_vdp2_fill(DN_VDP2_VRAM_ADDRESS, 0, DN_VDP2_VRAM_BYTES);
    dn_vdp2_fill(DN_VDP2_CRAM_ADDRESS, 0, 2 * DN_CRAM_COLOURS);
    dn_vdp2_text_load();
}
