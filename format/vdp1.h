/* VDP1's command table (VDP1 manual, chapter 6), whose words assets hold ready made, and the share
 * of VDP1's memory that the command list takes. */
#pragma once

#include <stdint.h>

enum {
    DN_VDP1_VRAM_SIZE = 0x80000,
    DN_VDP1_ADDRESS_UNIT = 8, /* Commands hold VRAM offsets divided by this. */
    DN_VDP1_COORD_MIN = -1024,
    DN_VDP1_COORD_MAX = 1023,
};

/* The list lies at VRAM offset 0, and textures after it. A Gouraud-shaded quad takes all of
 * DN_LIST_QUAD_SIZE, any other 32 bytes. Its twin, in which the next frame is built, takes as much
 * high work RAM. */
enum {
    DN_LIST_QUAD_SIZE = 40,
    DN_LIST_MIN_QUADS = 64,
    DN_LIST_DEFAULT_QUADS = 3000,
    DN_LIST_MAX_QUADS = 10000,
};

/* Bytes, a multiple of 32, with the few commands and the one texture that the engine adds. */
#define DN_LIST_SIZE(quads) ((((quads)*DN_LIST_QUAD_SIZE) + 1024 + 31) & ~31)

/* CMDCTRL: one kind of command, plus flags. */
enum {
    DN_CMD_SPRITE = 0,
    DN_CMD_SCALED_SPRITE = 1,
    DN_CMD_TEXTURED_QUAD =
        2, /* "Distorted sprite". Corner A shows the top left, B the top right. */
    DN_CMD_POLYGON = 4,
    DN_CMD_POLYLINE = 5,
    DN_CMD_LINE = 6,
    DN_CMD_USER_CLIP = 8,
    DN_CMD_SYSTEM_CLIP = 9,
    DN_CMD_LOCAL_ORIGIN = 10,
    DN_CMD_KIND_MASK = 0x000F,
    DN_CMD_FLIP_X = 0x0010,
    DN_CMD_FLIP_Y = 0x0020,
    DN_CMD_ZOOM_POINT_MASK = 0x0F00,
    DN_CMD_JUMP = 0x1000, /* Go on at `link`. */
    DN_CMD_CALL = 0x2000,
    DN_CMD_RETURN = 0x3000,
    DN_CMD_LINK_MASK = 0x3000,
    DN_CMD_SKIP = 0x4000,
    DN_CMD_END = 0x8000,
};

/* CMDPMOD: at most one blend and one colour mode, plus flags. */
enum {
    DN_MODE_SHADOW = 1,
    DN_MODE_HALF_BRIGHT = 2,
    DN_MODE_HALF_TRANSPARENT = 3,
    DN_MODE_BLEND_MASK = 3,
    DN_MODE_GOURAUD = 0x0004,

    DN_MODE_BANK_16 = 0 << 3,  /* 4 bpp; `colour` is the palette's first entry in colour RAM. */
    DN_MODE_TABLE_16 = 1 << 3, /* 4 bpp; `colour` is the address of a 32-byte look-up table. */
    DN_MODE_BANK_64 = 2 << 3,  /* 8 bpp, as are the next two. */
    DN_MODE_BANK_128 = 3 << 3,
    DN_MODE_BANK_256 = 4 << 3,
    DN_MODE_RGB = 5 << 3,
    DN_MODE_COLOUR_MASK = 7 << 3,

    DN_MODE_OPAQUE = 0x0040,       /* SPD. Without it texel 0 is a hole: a cut-out. */
    DN_MODE_NO_END_CODES = 0x0080, /* ECD. */
    DN_MODE_CHECKERBOARD = 0x0100, /* "Mesh": every other pixel. */
    DN_MODE_CLIP_OUTSIDE = 0x0200,
    DN_MODE_USER_CLIP = 0x0400,
    DN_MODE_NO_PRECLIP = 0x0800,
    DN_MODE_FAST_SHRINK = 0x1000, /* HSS; needs DN_MODE_NO_END_CODES. */
    DN_MODE_SET_MSB = 0x8000,

    /* Every command without a texture must have these. */
    DN_MODE_UNTEXTURED = DN_MODE_OPAQUE | DN_MODE_NO_END_CODES,
};

/* CMDSIZE, of a texture 8 to 504 texels wide, in eights, and 1 to 255 high. */
#define DN_TEXTURE_SIZE(width, height) ((uint16_t)((width) / 8 << 8 | (height)))

static inline uint32_t dn_texture_bytes(uint32_t colour_mode, uint32_t width, uint32_t height)
{
    uint32_t bits = colour_mode <= DN_MODE_TABLE_16 ? 4 : colour_mode == DN_MODE_RGB ? 16 : 8;
    return width * height * bits / 8;
}

typedef struct DnPoint {
    int16_t x, y; /* Pixels, DN_VDP1_COORD_MIN to DN_VDP1_COORD_MAX. */
} DnPoint;

typedef struct DnCommand {
    _Alignas(4) uint16_t control; /* DN_CMD_ values. */
    uint16_t link;                /* An address, in DN_VDP1_ADDRESS_UNIT as are all below. */
    uint16_t mode;                /* DN_MODE_ values. */
    uint16_t colour;              /* A pixel value, or as the colour mode says. */
    uint16_t texture;             /* An address. */
    uint16_t size;                /* DN_TEXTURE_SIZE. */
    DnPoint corners[4];           /* A, B, C, D. */
    uint16_t gouraud;             /* The address of a DnGouraud. */
    uint16_t unused;
} DnCommand;

/* The DnCommand fields that show a texture. */
typedef struct DnTexture {
    uint16_t mode, colour, texture, size;
} DnTexture;

/* For each corner, RGB 5:5:5 with red lowest. Each channel, less 16, is added to the pixel's. */
typedef struct DnGouraud {
    _Alignas(4) uint16_t corners[4];
} DnGouraud;

enum { DN_GOURAUD_NEUTRAL = 16 << 10 | 16 << 5 | 16 };

_Static_assert(sizeof(DnCommand) == 32, "VDP1 reads commands of 32 bytes");
