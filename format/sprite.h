/*
 * Compiled sprites and image fonts. Big-endian. Offsets count from the start of the DnSprite, which
 * is the asset's part in high work RAM. A streamed sprite's texels are its part in low work RAM.
 */
#pragma once

#include "format/vdp1.h"

#define DN_SPRITE_MAGIC 0x444E5350U /* "DNSP" */
#define DN_FONT_MAGIC 0x444E464EU   /* "DNFN" */

enum {
    DN_SPRITE_VERSION = 3,
    DN_SPRITE_MAX_FRAMES = 4096,
    DN_SPRITE_MAX_CLIPS = 1024,
    DN_SPRITE_MAX_STEPS = 65535, /* In all clips together. */
    DN_SPRITE_MAX_EVENTS = 32,
    DN_SPRITE_MAX_BOXES = 32,
    DN_SPRITE_MAX_SIDE = 2048, /* Of a frame, in pixels. */
    DN_SPRITE_MAX_SLOTS = 64,
    DN_SPRITE_MAX_TINTS = 16,
    DN_SPRITE_MAX_MILLISECONDS = 65535, /* Of one step. */
    DN_SPRITE_NO_CLIP = 0xFFFF,
    DN_FONT_FIRST_ASCII = 32,
    DN_FONT_ASCII_COUNT = 96,
    DN_FONT_NO_GLYPH = 0xFFFF,
};

/* Pixels from the pivot. */
typedef struct DnSpriteBox {
    int16_t x, y, width, height;
} DnSpriteBox;

/* One VDP1 command's worth of a frame. Equal pieces of different frames share their texels. */
typedef struct DnSpritePiece {
    DnSpriteBox box;              /* Larger than the texture in a sprite that was shrunk to fit. */
    _Alignas(4) uint16_t texture; /* A VDP1 address; if streamed, the number of a DnSpriteSource. */
    uint16_t size;                /* DN_TEXTURE_SIZE. */
    uint16_t more;                /* Pieces of this frame that follow, in `pieces` from `next`. */
    uint16_t next;
} DnSpritePiece;

/* A streamed texture. */
typedef struct DnSpriteSource {
    uint32_t offset; /* Among the texels. */
    uint32_t slot;   /* The engine's: where it was last put. */
} DnSpriteSource;

/* Room for one streamed texture in VDP1's memory. The engine's, and all zero on the disc. */
typedef struct DnSpriteSlot {
    uint32_t source;    /* One more than its number. */
    uint32_t free_from; /* The first frame to be built that VDP1 draws after its last use. */
} DnSpriteSlot;

typedef struct DnSpriteStep {
    int32_t seconds; /* 16.16, above 0. */
    uint32_t events; /* A bit for each that happens as the step begins. */
    uint16_t frame, unused;
} DnSpriteStep;

/* Reversed, repeated and ping-pong clips are written out as steps. */
typedef struct DnSpriteClip {
    uint32_t name;
    uint16_t first_step, step_count; /* At least one. */
    uint16_t next;                   /* Itself to loop; DN_SPRITE_NO_CLIP to hold its last step. */
    uint16_t unused;
} DnSpriteClip;

typedef struct DnSprite {
    uint32_t magic;
    uint16_t version;
    uint16_t simple_frames;    /* All, if each is one resident texture at its full size; else 0. */
    _Alignas(4) uint16_t mode; /* DN_MODE_BANK_ and DN_MODE_NO_END_CODES. */
    uint16_t colour;           /* The first colour RAM entry, with DN_PIXEL_SOLID. */
    uint16_t slot_count;       /* 0 unless it is streamed. */
    uint16_t shrink;           /* Texels are 1 << shrink pixels square. */
    uint16_t first_slot, slot_size;  /* In DN_VDP1_ADDRESS_UNIT. */
    uint16_t colour_count;           /* In use, with the transparent entry 0. */
    uint16_t bank_size;              /* 16, 64, 128 or 256. */
    uint16_t first_tint, tint_count; /* Spare banks in colour RAM, which others may share. */
    uint16_t frame_count, unused;
    uint16_t clip_count, event_count, box_count;
    uint16_t reach;        /* Pixels from the pivot within which every piece lies. */
    DnSpriteBox bounds;    /* Of all frames. */
    uint32_t clips, steps; /* DnSpriteClip[], DnSpriteStep[] */
    uint32_t names;        /* Offsets of the events' names, then the boxes'. */
    uint32_t boxes;        /* DnSpriteBox[frame_count][box_count]; a width of 0 is none. */
    uint32_t own_texels;   /* A streamed sprite's, if low work RAM had no room for them; else 0. */
    uint32_t sources, slots; /* DnSpriteSource[], DnSpriteSlot[] */
    uint32_t texels;         /* The engine's: the address of a streamed sprite's. */
    DnSpritePiece pieces[];  /* Each frame's first, empty if it is blank; then the others. */
} DnSprite;

typedef struct DnGlyph {
    uint32_t code; /* Unicode. */
    uint16_t frame;
    int16_t advance; /* Pixels. */
} DnGlyph;

/* Its offsets count from its own start. Glyphs have their pivots at the line's top left. */
typedef struct DnFont {
    uint32_t magic;
    uint16_t version;
    uint16_t glyph_count;
    int16_t line_height, blank_advance;  /* The second is for characters that it lacks. */
    int16_t spacing, unused;             /* What each advance has beyond its letter. */
    uint32_t sprite;                     /* A DnSprite, never streamed. */
    uint16_t ascii[DN_FONT_ASCII_COUNT]; /* Numbers of glyphs, or DN_FONT_NO_GLYPH. */
    DnGlyph glyphs[];                    /* By code. */
} DnFont;

static inline const void *dn_sprite_at(const DnSprite *sprite, uint32_t offset)
{
    return (const char *)sprite + offset;
}
