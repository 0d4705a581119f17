/* VDP2 as the frame loop and the crash screen see it. Games use dn/vdp2.h. */
#pragma once

#include <dn/screen.h>
#include <dn/vdp2.h>

/* Uncached addresses, for loaders. Neither takes byte writes. */
#define DN_VDP2_VRAM_ADDRESS 0x25E00000U
#define DN_VDP2_CRAM_ADDRESS 0x25F00000U

/*
 * Takes the chip from any state to the mode of dn_screen() with cleared memory, sprite type 0 and
 * the font. The display stays off until the first latch, so TVSTAT's V-blank flag is stuck on until
 * then.
 */
void dn_vdp2_init(void);

bool dn_vdp2_is_pal(void);

/*
 * Sets dn_screen() to a size in the pixels of layers, with 0 for the default. NTSC gives 240 lines
 * for 256. False if there is no such mode.
 */
bool dn_vdp2_choose_screen(int width, int height);

/* Seals the changes made since the last call as one frame's. Call once at the end of each frame. */
void dn_vdp2_commit(void);

/*
 * Applies the oldest sealed frame, if any. Call from the V-blank-in handler that swaps VDP1's
 * buffers, once for each commit.
 */
void dn_vdp2_latch(void);

/* Hides the sky, floor and map and applies every change now. Call before loading over old memory.
 */
void dn_vdp2_flush(void);

/* Has each flush call `prepare` first. */
void dn_vdp2_before_flush(void (*prepare)(void));

/* What an entry of colour RAM holds now, without any write that is queued. */
uint16_t dn_vdp2_read_colour(uint32_t entry);

/* The rest is shared among VDP2's own files. */

/* The registers as the frame being built has them, for reading. */
const DnVdp2Registers *dn_vdp2_shadow(void);

void dn_vdp2_discard_queue(void);

/* The bits of TVMD that give dn_screen()'s mode. */
uint16_t dn_vdp2_screen_mode(void);

/* Whether the chip is showing 352 or 704 pixels. */
bool dn_vdp2_is_wide(void);

/* Turns the display off and writes the default registers for a mode, which it also returns. */
void dn_vdp2_reset(DnVdp2Registers *registers, uint16_t mode);

/* TVMD is apart from the rest: only a vertical blank may turn the display on. */
void dn_vdp2_write_registers(const DnVdp2Registers *registers);
void dn_vdp2_write_mode(uint16_t tvmd);

/* Waits for a vertical blank by polling, for at most about two fields. */
void dn_vdp2_poll_vblank(void);

/* The address of a range; halts if it is not all in that memory. */
uintptr_t dn_vdp2_vram_range(uint32_t offset, uint32_t bytes);
uintptr_t dn_vdp2_colour_range(uint32_t first, uint32_t count);

/* Never write single bytes. Addresses and sizes are even. */
void dn_vdp2_copy(uintptr_t address, const void *data, uint32_t bytes);
void dn_vdp2_fill(uintptr_t address, uint16_t word, uint32_t bytes);

/* A colour `step` of `steps` of the way from one to another. */
uint16_t dn_vdp2_mix_colours(uint16_t from, uint16_t to, unsigned step, unsigned steps);
