/* saturn/vdp1.h: the sprite and polygon chip's registers and memory. Master only. */
#pragma once

#include "format/vdp1.h"

#include <stdbool.h>
#include <stddef.h>

#define DN_VDP1_VRAM_ADDRESS 0x25C00000U

/*
 * Stops any drawing and sets a 16-bit frame buffer that swaps only on request. Also sets the SCU's
 * timer 0 to interrupt at the top of each field, as soon as a swap is sure to be over.
 */
void dn_vdp1_init(int width, int height);

/* Draws the list at offset 0 into the hidden buffer. DN_INTERRUPT_DRAW_END follows. */
void dn_vdp1_start(void);

/*
 * Has the next vertical blank erase the shown buffer and then swap. Returns false, and does
 * nothing, during a blank, when it would be too late for the erase.
 */
bool dn_vdp1_request_swap(void);

/* Call at the top of the field after a swap, or the next blank would erase the picture. */
void dn_vdp1_finish_swap(void);

/* Times a test drawing. Call once, when no swap is pending and before the first list. */
void dn_vdp1_probe(void);

/* Whether that found VDP1 spending time on the texels that it skips, as a console's does. */
bool dn_vdp1_pays_for_texels(void);

/* How many lines, from the top, a blank of that many lines has time to erase. */
int dn_vdp1_erased_lines(int width, int blank_lines);

/* Says that memory between two offsets is free for dn_vdp1_allocate. The scene loader calls it. */
void dn_vdp1_set_free(uint32_t start, uint32_t end);

/* An offset aligned to 32 bytes, or 0 if there is no room. */
uint32_t dn_vdp1_allocate(size_t size);

/* ---- Debug builds only ---- */

/*
 * Checks a list, given as the image of the first `size` bytes of VRAM, against the console's rules,
 * and notes the memory that it reads as in use until dn_vdp1_check_release. Textures may lie
 * among its commands.
 */
void dn_vdp1_check_list(const void *image, size_t size, size_t commands_end);
void dn_vdp1_check_release(void);

/* Checks that a write to any address, cached or not, spares the memory in use. */
void dn_vdp1_check_write(const volatile void *destination, size_t size);
