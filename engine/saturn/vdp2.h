/* VDP2 as the frame loop and the crash screen see it. Games use dn/vdp2.h. */
#pragma once

#include <dn/vdp2.h>

#define DN_VDP2_WIDTH 320
#define DN_VDP2_LINES 224

/* Uncached addresses, for loaders. Neither takes byte writes. */
#define DN_VDP2_VRAM_ADDRESS 0x25E00000U
#define DN_VDP2_CRAM_ADDRESS 0x25F00000U

/*
 * Takes the chip from any state to 320x224 with cleared memory, sprite type 0 and the font. The
 * display stays off until the first latch, so TVSTAT's V-blank flag is stuck on until then.
 */
void dn_vdp2_init(void);

bool dn_vdp2_is_pal(void);

/*
 * Seals the changes made since the last call as one frame's. Call once at the end of each frame.
 * Two sealed frames can wait; a third makes the oldest take effect at once.
 */
void dn_vdp2_commit(void);

/*
 * Applies the oldest sealed frame, if any. Call from the V-blank-in handler that swaps VDP1's
 * buffers, once for each commit.
 */
void dn_vdp2_latch(void);

/* Applies every sealed and unsealed write now. Call before loading a scene over old memory. */
void dn_vdp2_flush(void);

/* Writes a whole register set to the chip. */
void dn_vdp2_write_registers(const DnVdp2Registers *registers);

/* Fills VRAM at once; `offset` and `bytes` are even. */
void dn_vdp2_fill_vram(uint32_t offset, uint16_t word, uint32_t bytes);

/* Waits for a vertical blank by polling, for at most about two fields. */
void dn_vdp2_poll_vblank(void);
