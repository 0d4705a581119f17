#include <string.h>

#include "format/bios.h"
#include "format/memory_map.h"
#include "rom.h"
#include "saturn/scsp_registers.h"
#include "saturn/vdp1.h"
#include "saturn/vdp2.h"

/* Odd, so that it traps as a pointer; no half of it ends a command list or is a clear pixel. */
#define DIRT 0x5AA5C33DU

enum {
    VIDEO_MEMORY_SIZE = 0x80000,
    FRAME_BUFFER_SIZE = 0x40000,
    COLOUR_RAM_SIZE = 0x1000,
    SOUND_RAM_SIZE = 0x80000,
    SOUND_SLOTS = 32,
    OUR_STACK_SIZE = 0x200,
    ALL_SCREENS = 0x7F,
    DARKEST = -256,
};

static void soil(uint32_t start, uint32_t size)
{
    volatile uint32_t *word = (volatile uint32_t *)(start | DN_CACHE_THROUGH);
    for (volatile uint32_t *end = word + size / 4; word < end; word += 4) {
        word[0] = DIRT;
        word[1] = DIRT;
        word[2] = DIRT;
        word[3] = DIRT;
    }
}

/* As after the logo has faded out: a layer is showing, and only the colour offset hides it. */
static void soil_video(void)
{
    static const DnVdp2Registers faded_out = {
        .tvmd = DN_TVMD_DISPLAY,
        .cyc = { 0x04EEEEEE, 0xEEEEEEEE, 0xEEEEEEEE, 0xEEEEEEEE },
        .bgon = 1,
        .scroll = { { .x = 37 << 16, .y = 11 << 16, .x_step = 1 << 16, .y_step = 1 << 16 } },
        .prin = { 7 },
        .clofen = ALL_SCREENS,
        .offset = { { DARKEST, DARKEST, DARKEST }, { 64, -64, 64 } },
    };
    dn_vdp2_write_registers(&faded_out);
    soil(DN_VDP1_VRAM_ADDRESS, VIDEO_MEMORY_SIZE + FRAME_BUFFER_SIZE);
    soil(DN_VDP2_VRAM_ADDRESS, VIDEO_MEMORY_SIZE);
    soil(DN_VDP2_CRAM_ADDRESS, COLOUR_RAM_SIZE);
}

/* No slot is keyed on, so nothing is heard until a careless program keys them all. */
static void soil_sound(void)
{
    SCSP_MASTER = SCSP_MASTER_4_MBIT | SCSP_MASTER_FULL_VOLUME;
    soil((uintptr_t)SCSP_RAM, SOUND_RAM_SIZE);
    for (int i = 0; i < SOUND_SLOTS; i++) {
        scsp_fill(&SCSP_SLOTS[i].address, DIRT >> 16, sizeof(ScspSlot) / 2 - 1);
        SCSP_SLOTS[i].control = SCSP_CONTROL_KEY_ON | SCSP_CONTROL_LOOP;
        SCSP_SLOTS[i].mix = SCSP_MIX_FULL << 8;
    }
}

/* Leaves the origin mid-screen and the clipping tight. */
static void soil_drawing_state(void)
{
    static const DnCommand list[] = {
        { DN_CMD_LOCAL_ORIGIN, .corners = { { 160, 112 } } },
        { DN_CMD_SYSTEM_CLIP, .corners = { [2] = { 99, 99 } } },
        { .control = DN_CMD_END },
    };
    memcpy((void *)DN_VDP1_VRAM_ADDRESS, list, sizeof list);
    dn_vdp1_start();
}

void rom_leave_dirt(void)
{
    soil_video();
    soil_drawing_state();
    soil_sound();
    soil(DN_LOW_RAM_START, DN_LOW_RAM_END - DN_LOW_RAM_START);
    /* Last, so that after a reset the runner has had time to empty the mailbox. */
    soil(DN_HIGH_RAM_START, DN_BIOS_MASTER_STACK - OUR_STACK_SIZE - DN_HIGH_RAM_START);
    soil(DN_BIOS_MASTER_STACK, DN_HIGH_RAM_END - DN_BIOS_MASTER_STACK);
}
