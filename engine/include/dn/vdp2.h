/*
 * dn/vdp2.h: the background chip, below the engine's sky, floor and text. Master SH-2 only, and
 * not from interrupt handlers.
 *
 * Every change takes effect in the vertical blank in which the frame being built first shows, so
 * backgrounds never run ahead of polygons. Colours are 15 bits: blue << 10 | green << 5 | red.
 * format/vdp2.h lists the memory that the engine keeps for itself.
 */
#pragma once

#include <dn/result.h>
#include <dn/vdp2_registers.h>
#include <stdbool.h>
#include <stdint.h>

/** Sets the colour behind every layer. Black at first. */
void dn_vdp2_set_back_colour(uint16_t colour);

/** Replaces the back colour with a blend from the first line of the screen to the last. */
void dn_vdp2_set_back_gradient(uint16_t top, uint16_t bottom);

/** Adds -255 to 255 to each channel of the whole picture. dn/palette.h's fades overwrite it. */
void dn_vdp2_set_colour_offset(int red, int green, int blue);

/* Memory */

/** The most that one call may queue. Frames that queue more in all show their writes early. */
#define DN_VDP2_QUEUE_BYTES 6144

/**
 * Each queues a write and returns the buffer for its data, aligned to four bytes. Fill it before
 * the next call to this header. `offset` and `bytes` are even. A range that leaves the memory, or
 * exceeds DN_VDP2_QUEUE_BYTES, halts.
 */
void *dn_vdp2_queue_vram(uint32_t offset, uint32_t bytes);
uint16_t *dn_vdp2_queue_colours(uint32_t first, uint32_t count);

/** Queues the filling of `bytes` (any even number) of VRAM with one word. */
void dn_vdp2_queue_fill(uint32_t offset, uint16_t word, uint32_t bytes);

/** These write at once, any amount: for memory that no visible layer reads. */
void dn_vdp2_write_vram(uint32_t offset, const void *data, uint32_t bytes);
void dn_vdp2_write_colours(uint32_t first, const uint16_t *colours, uint32_t count);

/* Layers */

/**
 * The sky uses NBG0, the floor RBG0 and a map any of the first four, each only while it is shown.
 * Text borrows a layer that is free, and gives it up when you want it.
 */
typedef enum DnVdp2Layer { DN_NBG0, DN_NBG1, DN_NBG2, DN_NBG3, DN_RBG0 } DnVdp2Layer;

/** Higher priorities are in front. */
enum {
    DN_PRIORITY_SKY = 1,
    DN_PRIORITY_FLOOR = 2,
    DN_PRIORITY_BLENDED_SPRITES = 5,
    DN_PRIORITY_SPRITES = 6,
    DN_PRIORITY_TEXT = 7, /* At equal priority, sprites win, then RBG0, then the lower NBG. */
};

typedef enum DnVdp2Depth {
    DN_VDP2_16_COLOURS,
    DN_VDP2_256_COLOURS,
    DN_VDP2_2048_COLOURS, /* This and deeper: NBG0 and NBG1 only. */
    DN_VDP2_RGB,
} DnVdp2Depth;

typedef enum DnVdp2Layout {
    DN_VDP2_CELLS_8,        /* One page, 512 pixels square, of 8x8 characters. */
    DN_VDP2_CELLS_16,       /* The same with 16x16 characters. */
    DN_VDP2_BITMAP_512X256, /* Bitmaps: NBG0 and NBG1 only. */
    DN_VDP2_BITMAP_512X512,
    DN_VDP2_BITMAP_1024X256,
    DN_VDP2_BITMAP_1024X512,
} DnVdp2Layout;

typedef struct DnVdp2LayerDesc {
    DnVdp2Layout layout;
    DnVdp2Depth depth;
    uint32_t address;         /* Of the bitmap (aligned to a bank) or the names (to their page). */
    uint32_t characters;      /* Cells: address of the characters. */
    bool one_word_names;      /* Their 10 bits count characters from a boundary of 1,024 units. */
    bool opaque;              /* Draw pixel value 0 too. */
    uint16_t first_colour;    /* Added to every pixel's index; a multiple of 256. */
    uint8_t priority;         /* 1 to 7. */
    uint8_t reduction;        /* NBG0, NBG1: 1 allows zoom steps up to 2, and 2 up to 4. */
    uint32_t line_table;      /* NBG0, NBG1: address of a DnVdp2Line for each line; 0: none. */
    bool no_line_zoom;        /* Its lines lack `x_step`. */
    bool wide, tall;          /* Cells: two pages across, and two down, stored row by row. */
    uint32_t character_bytes; /* How far the characters reach. 0: they lie in one bank. */
} DnVdp2LayerDesc;

/** One line's scroll, added to the layer's, and its horizontal zoom step. All 16.16 texels. */
typedef struct DnVdp2Line {
    int32_t x, y, x_step;
} DnVdp2Line;

/**
 * Shows one of NBG0 to NBG3 and works out legal VRAM access patterns for all visible layers.
 * `desc` is not retained. Returns DN_ERR_ARGUMENT if the layer cannot take this form, and
 * DN_ERR_NO_VRAM if its banks have no access time left, or names would be in both A0 and B0 or both
 * A1 and B1 (those of a floor are in A0). Then nothing changes.
 */
DnResult dn_vdp2_show_layer(DnVdp2Layer layer, const DnVdp2LayerDesc *desc);

/** Hides any layer and frees its access time. */
void dn_vdp2_hide_layer(DnVdp2Layer layer);

/** Puts texel (x, y), in 16.16, at the screen's top left. NBG2 and NBG3 drop the fractions. */
void dn_vdp2_scroll_layer(DnVdp2Layer layer, int32_t x, int32_t y);

#define DN_VDP2_OPAQUE 32

/** Lets a layer cover `opacity` / 32 of what is next behind it, until it is hidden. */
void dn_vdp2_blend_layer(DnVdp2Layer layer, int opacity);

/* Registers */

/**
 * The engine's copy of the registers, to change as you like. Call again in each frame that changes
 * it. Debug builds halt if the access patterns then break a rule of the console.
 */
DnVdp2Registers *dn_vdp2_registers(void);
