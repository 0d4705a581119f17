/* Master System and Game Gear cartridges: what the runtime in sms/ and the tools agree on. */
#pragma once

#include <stdint.h>

/* The ROMs that a game can be built as. */
#define SMS_ROM_MASTER_SYSTEM 0
#define SMS_ROM_GLASSES 1
#define SMS_ROM_GAME_GEAR 2
#define SMS_ROM_KINDS 3

#define SMS_HEADER_ADDRESS 0x7FF0 /* The program and its assets end here. */
#define SMS_BANK_SIZE 0x4000
#define SMS_RAM_ADDRESS 0xC000
#define SMS_RAM_SIZE 0x2000
#define SMS_STATUS_ADDRESS 0xC010
#define SMS_DATA_ADDRESS 0xC020
#define SMS_STACK_ADDRESS 0xDFF0

/* The glasses' shutter. Writes reach the last bytes of RAM too. */
#define SMS_SHUTTER_ADDRESS 0xFFFB
#define SMS_SHUTTER_LEFT_OPEN 1

#define SMS_LINE_CYCLES 228
#define SMS_NTSC_LINES 262
#define SMS_PICTURE_LINES 192

/* Video RAM: tiles, then the map, then the sprite table. Sprites use only tiles from 256. */
#define SMS_TILE_BYTES 32
#define SMS_TILES 448
#define SMS_FIRST_SPRITE_TILE 256
#define SMS_MAP_ADDRESS 0x3800
#define SMS_MAP_COLUMNS 32
#define SMS_MAP_ROWS 24
#define SMS_SPRITE_Y_ADDRESS 0x3F00
#define SMS_SPRITE_X_ADDRESS 0x3F80 /* Pairs of x and tile. */
#define SMS_SPRITES 64
#define SMS_SPRITE_LIST_END 0xD0 /* As a sprite's y. */
#define SMS_PALETTE_COLOURS 16
#define SMS_FONT_GLYPHS 64 /* ASCII, from the space. */

/* A cell of the map is a tile's number and these. */
#define SMS_CELL_FLIP_X 0x0200
#define SMS_CELL_FLIP_Y 0x0400
#define SMS_CELL_SPRITE_PALETTE 0x0800

/* Coordinates are signed bytes. This leaves room for rounding when points are turned. */
#define SMS_SHAPE_RADIUS 124
#define SMS_SHAPE_MAX_POINTS 64

/*
 * A program that uses the cloud has this symbol, and its variables must end below it. Its banks 2
 * and 3 hold a multiplication table: row k has, for each coordinate, the whole number nearest
 * to that coordinate times k / SMS_FACTOR_ONE.
 */
#define SMS_CLOUD_SYMBOL "_sms_cloud_points"
#define SMS_PRODUCTS_BANK 2
#define SMS_FACTOR_ONE 127

#define SMS_STATUS_MAGIC 0xD10E

/* What the runtime tells `dione run`. It is little-endian, and changes as an update is shown. */
typedef struct SmsStatus {
    uint16_t magic;
    uint16_t updates;    /* How many have been shown. */
    uint8_t rom;         /* SMS_ROM_... */
    uint8_t sprites;     /* In the last update. */
    uint8_t late_fields; /* Interrupts that came while it was being computed. */
    uint8_t ready_line;  /* The VDP's line counter when it was ready, */
    uint8_t upload_line; /* and when the last interrupt had finished with the VDP. */
} SmsStatus;
