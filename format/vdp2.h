/* How VDP2's memories are laid out. Addresses are byte offsets into VRAM or colour RAM entries. */
#pragma once

#define DN_VDP2_VRAM_BYTES 0x80000
#define DN_VDP2_BANK_BYTES 0x20000 /* Four banks: A0, A1, B0, B1. */
#define DN_CRAM_COLOURS 2048

/* The engine keeps the top 16 KiB of VRAM. Scenes share out everything below it. */
#define DN_VDP2_VRAM_RESERVED 0x7C000
#define DN_VDP2_TEXT_NAMES 0x7C000     /* 32 rows of 64 one-word names. */
#define DN_VDP2_FONT 0x7D000           /* 128 glyphs of 32 bytes. */
#define DN_VDP2_BACK_COLOURS 0x7E000   /* 512 lines of one colour. */
#define DN_VDP2_SKY_LINES 0x7F000      /* 256 lines of x, y and zoom. */
#define DN_VDP2_ROTATION_TABLE 0x7FE00 /* Parameters A and B. */

/*
 * The engine keeps the top 128 colours, for eight text palettes. They cover entry 0x7FE, which as
 * a sprite pixel means shadow, and leave the lower 1,024 whole for an environment map.
 */
#define DN_CRAM_RESERVED 1920
#define DN_PIXEL_SHADOW 0x7FE

/*
 * A VDP1 palette pixel is a colour RAM entry plus one of these. DN_PIXEL_SOLID changes nothing
 * but keeps entry 0 from being transparent. DN_PIXEL_BLEND mixes the pixel with the VDP2 layers
 * behind it: step 0 to 7 lets (4 * step + 1) / 32 of them through.
 */
#define DN_PIXEL_SOLID 0x0800
#define DN_PIXEL_BLEND_STEPS 8
#define DN_PIXEL_BLEND(step) (0x4000 | ((step) << 11))
