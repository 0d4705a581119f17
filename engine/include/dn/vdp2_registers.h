/* dn/vdp2_registers.h: VDP2's registers, under the names of the VDP2 User's Manual. */
#pragma once

#include <stdint.h>

/* Pairs of registers that hold one address or one 16.16 number appear as one longword. */
typedef struct DnVdp2Registers {
    uint16_t tvmd, exten, tvstat, vrsize, hcnt, vcnt, reserved_0c, ramctl;
    uint32_t cyc[4]; /* Banks A0, A1, B0, B1; slot T0 is the top four bits. */
    uint16_t bgon, mzctl, sfsel, sfcode, chctla, chctlb, bmpna, bmpnb;
    uint16_t pncn[5]; /* NBG0 to NBG3, RBG0. */
    uint16_t plsz, mpofn, mpofr;
    uint16_t mpn[4][2]; /* Each word maps two planes, the first in its low byte. */
    uint16_t mpr[2][8];
    struct {
        int32_t x, y, x_step, y_step;
    } scroll[2]; /* NBG0, NBG1: 16.16. */
    struct {
        uint16_t x, y;
    } whole_scroll[2]; /* NBG2, NBG3. */
    uint16_t zmctl, scrctl;
    uint32_t vcsta, lsta[2], lcta, bkta; /* Table addresses, in words. */
    uint16_t rpmd, rprctl, ktctl, ktaof, ovpnr[2];
    uint32_t rpta;
    struct {
        uint16_t left, top, right, bottom;
    } window[2];
    uint16_t wctl[4];
    uint32_t lwta[2];
    uint16_t spctl, sdctl, craofa, craofb, lnclen, sfprmd, ccctl, sfccmd;
    uint16_t pris[4]; /* Priorities and ratios: two a word, the first in its low byte. */
    uint16_t prin[3]; /* NBG0 to NBG3, RBG0. */
    uint16_t reserved_fe;
    uint16_t ccrs[4];
    uint16_t ccrn[3];
    uint16_t ccrlb, clofen, clofsl;
    struct {
        int16_t red, green, blue;
    } offset[2];
} DnVdp2Registers;

_Static_assert(sizeof(DnVdp2Registers) == 0x120, "the struct mirrors the chip");

enum {
    DN_TVMD_DISPLAY = 0x8000,
    DN_TVMD_WIDE = 0x0001, /* 352 or 704 pixels: the system's clock must match. */
    DN_TVMD_DOUBLE_WIDTH = 0x0002,
    DN_TVMD_HEIGHT_SHIFT = 4, /* 224 lines, and 16 more for each step. */
    DN_TVMD_DOUBLE_HEIGHT = 0x00C0,
    DN_TVMD_HIGH_RESOLUTION = 0x0006, /* Either bit leaves a bank four access slots. */
    DN_TVSTAT_VBLANK = 0x0008,
    DN_TVSTAT_PAL = 0x0001,

    DN_RAMCTL_2048_COLOURS = 0x1000,
    DN_RAMCTL_SPLIT_A = 0x0100,
    DN_RAMCTL_SPLIT_B = 0x0200,
    /* What RBG0 reads from a bank: two bits each, A0 lowest. */
    DN_RAMCTL_BANK_ROLES = 0x00FF,
    DN_RAMCTL_ROLE_NAMES = 2,
    DN_RAMCTL_ROLE_CHARACTERS = 3,

    /* Access slots. Add the number of the scrolling layer to the first three. */
    DN_CYCLE_NAMES = 0x0,
    DN_CYCLE_CHARACTERS = 0x4,
    DN_CYCLE_CELL_SCROLL = 0xC,
    DN_CYCLE_CPU = 0xE,
    DN_CYCLE_IDLE = 0xF,

    DN_BGON_OPAQUE = 0x0100, /* Shifted left by the layer's number. */

    /* One layer's byte of CHCTLA; RBG0's byte of CHCTLB is alike. */
    DN_CHCTL_LARGE_CHARACTERS = 0x01,
    DN_CHCTL_BITMAP = 0x02,
    DN_CHCTL_BITMAP_SIZE_SHIFT = 2,
    DN_CHCTL_DEPTH_SHIFT = 4,

    DN_PNCN_ONE_WORD = 0x8000,

    /* One layer's byte of SCRCTL. */
    DN_SCRCTL_CELL_SCROLL = 0x01,
    DN_SCRCTL_LINE_X = 0x02,
    DN_SCRCTL_LINE_Y = 0x04,
    DN_SCRCTL_LINE_ZOOM = 0x08,

    DN_PLSZ_TRANSPARENT_OUTSIDE = 0x8, /* In a rotation parameter's four bits. */
    DN_RPMD_SWITCH_BY_COEFFICIENT = 2,
    DN_KTCTL_ENABLE = 0x01, /* In a rotation parameter's byte: two-word scale coefficients. */

    DN_SPCTL_TYPE_0 = 0x0000,
    DN_SPCTL_MIXED_RGB = 0x0020,
    DN_SPCTL_BLEND_PRIORITY_SHIFT = 8,
    DN_SPCTL_BLEND_IF_EQUAL = 0x1000,
    DN_CCCTL_SPRITES = 0x0040,
    DN_CCCTL_ADD = 0x0100,

    /* SDCTL, CLOFEN and CLOFSL have a bit for each layer, by its number, and these. */
    DN_SCREEN_LAYERS = 0x1F,
    DN_SCREEN_BACK = 0x20,
    DN_SCREEN_SPRITES = 0x40,
};

#define DN_BKTA_PER_LINE 0x80000000U
