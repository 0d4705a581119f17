/* How VDP2's memories are laid out. Addresses are byte offsets into VRAM or colour RAM entries. */
#pragma once

#define DN_VDP2_VRAM_BYTES 0x80000
#define DN_VDP2_BANK_BYTES 0x20000 /* Four banks: A0, A1, B0, B1. */
#define DN_CRAM_COLOURS 2048

/* The engine keeps the top 16 KiB of VRAM. Scenes share out everything below it. */
#define DN_VDP2_VRAM_RESERVED 0x7C000
#define DN_VDP2_TEXT_NAMES 0x7C000     /* 32 rows of 64 one-word names. */
#define DN_VDP2_FONT 0x7D000           /* 256 glyphs of 32 bytes. */
#define DN_VDP2_SKY_LINES 0x7F000      /* 256 lines of x, y and zoom. */
#define DN_VDP2_BACK_COLOURS 0x7FC00   /* 256 lines of one colour. */
#define DN_VDP2_ROTATION_TABLE 0x7FE00 /* Parameters A and B. */

/* The engine keeps colours 0 to 127: eight text palettes. Entry 0 is never drawn. */
#define DN_CRAM_RESERVED 128
/* A sprite pixel with this index is a shadow, so no sprite palette may rely on the entry. */
#define DN_CRAM_SHADOW_CODE 0x7FE

/*
 * A VDP1 palette pixel is a colour RAM entry, plus DN_PIXEL_BLEND(step) to mix it with the VDP2
 * layers behind. Step 0 to 7 lets (4 * step + 1) / 32 of them through.
 */
#define DN_PIXEL_BLEND_STEPS 8
#define DN_PIXEL_BLEND(step) (0x4000 | ((step) << 11))
