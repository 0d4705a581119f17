#include "saturn/vdp1.h"

#include "saturn/dma.h"
#include "saturn/sh2.h"
#include "saturn/timer.h"

/* VDP1 manual, chapter 4. Only 16-bit accesses work. */
#define VDP1_TVMR DN_REG16(0x25D00000)
#define VDP1_FBCR DN_REG16(0x25D00002)
#define VDP1_PTMR DN_REG16(0x25D00004)
#define VDP1_EWDR DN_REG16(0x25D00006)
#define VDP1_EWLR DN_REG16(0x25D00008)
#define VDP1_EWRR DN_REG16(0x25D0000A)
#define VDP1_ENDR DN_REG16(0x25D0000C)
#define VDP1_EDSR DN_REG16(0x25D00010)

/* What tells VDP1's driver where the beam is. */
#define VDP2_TVMD DN_REG16(0x25F80000)
#define VDP2_TVSTAT DN_REG16(0x25F80004)
#define SCU_T0C DN_REG32(0x25FE0090)
#define SCU_T1MD DN_REG32(0x25FE0098)

enum {
    TVMR_NORMAL = 0,
    TVMR_BLANK_ERASE = 0x8,
    FBCR_MANUAL_SWAP = 0x3,
    PTMR_IDLE = 0,
    PTMR_DRAW_NOW = 1,
    EDSR_DRAWN = 0x2,
    EWRR_X_SHIFT = 9, /* In eights of pixels. */
    ERASE_PIXELS_PER_LINE = 1708 - 200,

    TVMD_DISPLAY_ON = 0x8000,
    TVSTAT_VBLANK = 0x8,
    T1MD_TIMERS_ON = 1,
    /* The swap happens between the first and second H-blank after V-blank-out. */
    HBLANKS_TO_SWAP = 2,

    TEXTURE_ALIGN = 32,
};

static uint32_t free_offset, free_end;
static bool pays_for_texels;

void dn_vdp1_init(int width, int height)
{
    VDP1_PTMR = PTMR_IDLE;
    VDP1_ENDR = 0;
    VDP1_TVMR = TVMR_NORMAL;
    VDP1_FBCR = FBCR_MANUAL_SWAP;
    VDP1_EWDR = 0;
    VDP1_EWLR = 0;
    VDP1_EWRR = (uint16_t)(width / 8 << EWRR_X_SHIFT | (height - 1));
    SCU_T0C = HBLANKS_TO_SWAP;
    SCU_T1MD = T1MD_TIMERS_ON;
}

void dn_vdp1_start(void)
{
    VDP1_PTMR = PTMR_DRAW_NOW;
}

/*
 * The chip looks at the erase bit one line into the blank. The V-blank-in handler cannot be sure to
 * meet that, as any DMA holds it up, so the request is made during the display before.
 */
bool dn_vdp1_request_swap(void)
{
    /* With the display off the flag is always up, and nothing can be seen to go wrong. */
    if ((VDP2_TVMD & TVMD_DISPLAY_ON) && (VDP2_TVSTAT & TVSTAT_VBLANK))
        return false;
    VDP1_TVMR = TVMR_NORMAL | TVMR_BLANK_ERASE;
    VDP1_FBCR = FBCR_MANUAL_SWAP;
    return true;
}

void dn_vdp1_finish_swap(void)
{
    VDP1_TVMR = TVMR_NORMAL;
}

void dn_vdp1_probe(void)
{
    /* 100 pixels from 50,400 texels, whatever they are: 2,000 cycles if texels are free. */
    enum { LINES = 100, VERDICT_CYCLES = 20000, PATIENCE_CYCLES = 400000 };
    static const DnCommand list[] = {
        { .control = DN_CMD_SYSTEM_CLIP, .corners[2] = { 8, LINES } },
        { .control = DN_CMD_LOCAL_ORIGIN },
        { .control = DN_CMD_SCALED_SPRITE,
          .mode = DN_MODE_BANK_16 | DN_MODE_NO_END_CODES,
          .size = DN_TEXTURE_SIZE(504, LINES),
          .corners[2] = { 0, LINES - 1 } },
        { .control = DN_CMD_END },
    };
    dn_dma_copy((void *)DN_VDP1_VRAM_ADDRESS, list, sizeof list);
    uint32_t status = dn_interrupts_disable();
    uint32_t start = dn_cycles();
    dn_vdp1_start();
    dn_delay(VERDICT_CYCLES);
    pays_for_texels = !(VDP1_EDSR & EDSR_DRAWN);
    dn_interrupts_restore(status);
    while (!(VDP1_EDSR & EDSR_DRAWN) && !dn_cycles_reached(start + PATIENCE_CYCLES)) {
    }
}

bool dn_vdp1_pays_for_texels(void)
{
    return pays_for_texels;
}

int dn_vdp1_erased_lines(int width, int blank_lines)
{
    return ERASE_PIXELS_PER_LINE * blank_lines / width;
}

void dn_vdp1_set_free(uint32_t start, uint32_t end)
{
    free_offset = start;
    free_end = end;
}

uint32_t dn_vdp1_allocate(size_t size)
{
    uint32_t offset = (free_offset + TEXTURE_ALIGN - 1) & -TEXTURE_ALIGN;
    if (offset > free_end || size > free_end - offset)
        return 0;
    free_offset = offset + size;
    return offset;
}
