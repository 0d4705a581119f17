/*
 * Keeps a layer's names and cells in VRAM for a window that moves over it. No hardware.
 *
 * The names are a ring, larger than the screen. What comes into view is written to names and cache
 * slots that the frames on their way to the screen do not use, so nothing waits for a vertical
 * blank.
 */
#pragma once

#include "gfx/map/unpack.h"

#include <dn/arena.h>

/* Cells, counted on through the repeats of a layer. Pairs are x and y. */
typedef struct DnWindow {
    int min[2], max[2];
} DnWindow;

typedef struct DnStream {
    int side[2], ring[2]; /* Of the window and of the names, in cells. */
    int size[2];
    bool repeats[2], is_ring_wide;
    /* Set by dn_stream_aim. A cell's name is at its place plus `bias`, round the ring. */
    DnWindow window, wanted;
    int bias[2];
    bool is_cut;

    DnParts parts;
    uint8_t *vram, *names;
    const uint16_t *blocks, *offsets;
    const uint8_t *palettes;
    const DnLink *rows, *groups;
    const DnPackCode *codes;
    const uint32_t *patterns;
    uint32_t resident, flippable, palette_name, first_character, cell_units;
    uint16_t block_side, block_cells, number_bytes;
    uint32_t per_block; /* 2^16 / block_side, rounded up. */

    /* Slots are character numbers. The queue hands out the one that has been free the longest. */
    uint16_t *slot_at; /* For each name; 0 if it has none. */
    struct DnSlotQueue *free;
} DnStream;

/* The most that dn_stream_init() takes of an arena, for a layer with so many slots. */
size_t dn_stream_storage(uint32_t slots, const uint16_t built_for[2]);

/*
 * `screen` is the size shown and `built_for` the header's, in pixels. `vram` is the chip's memory.
 * False if the arena is too small.
 */
bool dn_stream_init(DnStream *stream, DnParts parts, const DnMapLayerData *data,
                    const int screen[2], const uint16_t built_for[2], void *vram, DnArena *arena);

/*
 * Chooses the window for a screen whose top left, less the layer's reach, is at `corner`, in
 * pixels. Returns whether dn_stream_fill() has work to do.
 */
bool dn_stream_aim(DnStream *stream, const int corner[2]);

/* Brings VRAM up to the last aim. Changes only the slots, so either CPU can do it. */
void dn_stream_fill(const DnStream *stream);
