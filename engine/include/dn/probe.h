/*
 * dn/probe.h: reading back from the video and sound chips, for tests of the hardware. It is slow,
 * and holds up the chip, so games have no use for it. Master SH-2 only, after dn_init.
 */
#pragma once

#include <stdint.h>

typedef enum DnProbe {
    DN_PROBE_VDP1,   /* 512 KiB. */
    DN_PROBE_VDP2,   /* 512 KiB. */
    DN_PROBE_COLOUR, /* 4 KiB. */
    DN_PROBE_SOUND,  /* 512 KiB. */
} DnProbe;

/** The word at an even byte offset, which wraps round at the memory's size. */
uint16_t dn_probe_word(DnProbe memory, uint32_t offset);

/**
 * A pixel of the frame buffer that VDP1 draws in, at 320 or 352 pixels across. Between
 * dn_vdp1_wait() and the next swap of the buffers, that holds the last frame that ended.
 */
uint16_t dn_probe_pixel(int x, int y);
