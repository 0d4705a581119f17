/* A sky and a floor on VDP2. Big-endian, aligned to 4; each is an asset, or part of a level. */
#pragma once

#include "format/scene.h"
#include "format/vdp2.h"

#define DN_SKY_MAGIC DN_MAGIC('D', 'S', 'K', 'Y')
#define DN_FLOOR_MAGIC DN_MAGIC('D', 'F', 'L', 'R')

enum { DN_SKY_VERSION = 1, DN_FLOOR_VERSION = 1 };

/* The picture is a bitmap of a byte a texel, one turn wide, with -z in the middle. */
enum {
    DN_SKY_VRAM = 2 * DN_VDP2_BANK_BYTES,
    DN_SKY_WIDTH = 1024,
    DN_SKY_MAX_ROWS = (DN_VDP2_VRAM_RESERVED - DN_SKY_VRAM) / DN_SKY_WIDTH,
    DN_SKY_ELEVATIONS = 512, /* Equal angles from straight up to straight down. */
    DN_SKY_COLOURS = 128,
};

typedef struct DnSky {
    uint32_t magic;
    uint16_t version;
    uint16_t first_colour; /* The bank of 256 that holds the palette. */
    uint16_t haze;         /* The colour just under the horizon, 15 bits. */
    uint16_t unused;
    uint8_t rows[DN_SKY_ELEVATIONS]; /* Elevations that look alike share a row of the bitmap. */
} DnSky;

/*
 * The floor is two pictures of one texture. The near one is a page that repeats. The far one is a
 * mipmap on a disc that moves with the camera, a whole period at a time; its rings use palettes 1
 * to 15, each hazier than the last.
 */
enum {
    DN_FLOOR_FAR_NAMES = 0,
    DN_FLOOR_NEAR_NAMES = 0x8000,
    DN_FLOOR_COEFFICIENTS = 0x8800, /* Near, then far: a longword for each line. */
    DN_FLOOR_CHARACTERS = DN_VDP2_BANK_BYTES,
    DN_FLOOR_CHARACTER_SIDE = 16,
    DN_FLOOR_PAGE_SIDE = 512, /* Texels. */
    DN_FLOOR_FAR_SIDE = 2048,
    DN_FLOOR_PALETTES = 16,
    DN_FLOOR_PALETTE_SIZE = 16,
};

/* Pairs are along x and z. Lengths are 16.16 metres. */
typedef struct DnFloor {
    uint32_t magic;
    uint16_t version;
    uint16_t first_colour; /* Of all the palettes; a multiple of 256. */
    int32_t height;
    int32_t origin[2];   /* Of a repeat's top left corner. */
    int32_t flow[2];     /* Metres a second. */
    int32_t density[2];  /* Near texels a metre, 16.16; negative runs backwards. */
    int32_t near_depth;  /* The near picture ends this far ahead at most... */
    int32_t near_step;   /* ...or where a pixel spans this many texels, 16.16. */
    uint16_t far_shift;  /* A far texel is 2^far_shift near ones wide. */
    uint16_t far_period; /* Far texels; a power of two. */
    uint16_t palette[DN_FLOOR_PALETTE_SIZE]; /* Without haze. */
} DnFloor;
