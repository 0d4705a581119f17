/*
 * A compiled map. The part in high RAM starts with DnMapHeader. All is big-endian.
 *
 * A layer is a grid of 8x8 cells, in square blocks that are stored once each. Its distinct cells
 * are numbered in three runs. Those of the first are resident: they lie in VRAM for good. The
 * others are packed in work RAM, and each use of one that comes into view is unpacked to a slot of
 * the layer's cache, which follows the resident cells in VRAM. Only the cells of the first two runs
 * appear flipped, so a code below 4 * `flippable` is 4 * cell + flips, and any other is
 * cell + 3 * `flippable`. Cell 0 and block 0 are empty.
 */
#pragma once

#include "format/link.h"
#include "format/scene.h"

#define DN_MAP_MAGIC DN_MAGIC('D', 'M', 'A', 'P')
#define DN_MAP_VERSION 1

enum {
    DN_MAP_MAX_LAYERS = 4,
    DN_MAP_MAX_SIDE = 32000, /* Pixels: a screen more still fits 16.16. */
    DN_MAP_LAYER_CYCLES = 4,
    DN_MAP_CYCLE_COLOURS = 32,
    DN_MAP_MAX_REACH = 32, /* Pixels that a line of a streamed layer can be shifted by. */

    DN_CELL_SIDE = 8,
    DN_CELL_PIXELS = DN_CELL_SIDE * DN_CELL_SIDE,
    DN_BLOCK_MAX_SIDE = 8, /* Cells. */
    DN_CELL_FLIP_X = 1,
    DN_CELL_FLIP_Y = 2,
    DN_CELL_GROUP = 64, /* Packed cells that share a link. */

    /* Names are two words each, in pages of 64x64. */
    DN_PAGE_SIDE = 64,
    DN_PAGE_BYTES = DN_PAGE_SIDE * DN_PAGE_SIDE * 4,
    DN_CHARACTER_UNIT = 32, /* Bytes, in a name's character number. */
};

/*
 * A packed cell is a string of bits in 16-bit words, highest first. It starts as a copy of one of
 * the layer's patterns, whose number comes first; symbols then give its pixels from the top left.
 * Each symbol has a prefix code of its own for each pixel before it, and a run's length has one for
 * each kind of run. A table gives what the next DN_PACK_PEEK_BITS bits mean.
 */
enum {
    DN_PACK_PATTERN_BITS = 10,
    DN_PACK_PEEK_BITS = 6,
    DN_PACK_TABLE_SIZE = 1 << DN_PACK_PEEK_BITS,
    DN_PACK_SYMBOL_BITS = 9,

    /* Symbols below these are pixels. The tables of runs come first, then those of pixels. */
    DN_PACK_KEEP = 256, /* A run of the pattern's pixels, */
    DN_PACK_ABOVE,      /* of those one row up, with holes above the first row, */
    DN_PACK_REPEAT,     /* or of the pixel before, which for the first is a hole. */
    DN_PACK_ESCAPE,     /* The symbol follows in DN_PACK_SYMBOL_BITS. */
    DN_PACK_RUN_KINDS = DN_PACK_ESCAPE - DN_PACK_KEEP,
    DN_PACK_TO_END = 0, /* As a length. */
};

typedef struct DnPackCode {
    int8_t scale;   /* 2 to the power of its length; negative if its symbol is 256 or more. */
    uint8_t symbol; /* The low 8 bits. */
} DnPackCode;

/* Resident cells that change together. */
typedef struct DnMapClip {
    uint32_t address, frame_bytes; /* In VRAM. */
    uint32_t frame_count;
    DnLink durations; /* Milliseconds, a uint16_t for each frame. */
    DnLink frames;
} DnMapClip;

typedef struct DnMapCycle {
    int32_t speed;
    uint32_t count;
    uint16_t colours[DN_MAP_CYCLE_COLOURS];
} DnMapCycle;

/* Lengths and speeds are as in DnMapLayer. Pairs are x and y. */
typedef struct DnMapLayerData {
    DnLink names; /* Text, with "\n" between the names. */
    int32_t parallax[2], origin[2], drift[2];
    int32_t opacity;
    int32_t wave_height[2], wave_length, wave_speed;
    uint16_t size[2];  /* Cells. */
    uint16_t reach[2]; /* Pixels that a line may be shifted by. */
    uint8_t repeats[2];
    uint8_t additive;
    uint8_t is_ring_wide; /* Its width divides the names', which then hold all its columns. */

    /* As in DnVdp2LayerDesc. */
    uint8_t layer, priority, layout, depth;
    uint32_t address, characters, character_bytes, line_table;

    uint16_t first_colour, colour_count;
    uint32_t cycle_count, clip_count;
    DnLink cycles, clips;

    /* A link to each row of block numbers. There is an empty column and row at the end. */
    DnLink rows;
    DnLink blocks; /* Rows of uint16_t codes. */
    uint16_t block_side;
    uint16_t number_bytes; /* Of a block number: 1 or 2. */
    uint32_t resident, flippable, slots;
    uint32_t palette; /* Of every cell, in sixteens of colours, unless there are... */
    DnLink palettes;  /* ...a uint8_t for each cell. */

    /* A DnLink for each DN_CELL_GROUP packed cells, and a uint16_t offset from it for each. */
    DnLink groups, offsets;
    DnLink codes;    /* DnPackCode tables. Without them cells are stored as VRAM holds them. */
    DnLink patterns; /* A byte a pixel. */
} DnMapLayerData;

typedef struct DnMapEntity {
    int32_t position[2], min[2], max[2];
    uint16_t rotation;
    uint8_t shape, flipped;
    DnLink type, name, layer; /* Text. */
    DnLink points;            /* Pairs of 16.16. */
    DnLink properties;
    uint32_t point_count, property_count;
} DnMapEntity;

typedef struct DnMapHeader {
    int32_t bounds[4];
    int32_t parallax_origin[2];
    int32_t start[2];
    uint16_t back[2];
    uint16_t screen[2]; /* The largest that it was built for. */
    uint8_t centred, has_back, has_start;
    uint8_t text_layer; /* The one that is best left to text. */
    uint32_t layer_count, entity_count;
    DnLink entities; /* One more, before the first, holds the map's own properties. */
    DnMapLayerData layers[DN_MAP_MAX_LAYERS];
    uint32_t extra_size; /* Of what another kind of asset keeps straight after this header. */
} DnMapHeader;

/* How many DN_CHARACTER_UNITs a cell of a DnVdp2Depth takes. */
static inline uint32_t dn_cell_units(uint32_t depth)
{
    return depth < 2 ? 1 + depth : 4;
}

/* The side of the ring of names, in cells, for a screen of so many pixels. */
static inline int dn_map_ring_side(int pixels)
{
    return pixels > DN_PAGE_SIDE * DN_CELL_SIDE * 3 / 4 ? 2 * DN_PAGE_SIDE : DN_PAGE_SIDE;
}

/* How many cells a screen of so many pixels can touch, when lines shift by `reach` each way. */
static inline int dn_map_window_side(int pixels, int reach)
{
    return (pixels + 2 * reach + 2 * DN_CELL_SIDE - 2) / DN_CELL_SIDE;
}
