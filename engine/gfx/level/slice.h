/*
 * Textures for the pieces of a subdivided quad. VDP1 reads whole rows from a 32-byte boundary, so a
 * large piece points into a column that the compiler stored, and a small one gets a copy in the
 * frame's list. A texture here is its CMDSRCA and CMDSIZE in one longword.
 */
#pragma once

#include "format/level.h"
#include "format/vdp1.h"

#include <dn/fixed.h>

enum { DN_SLICE_MIN_WIDTH = 8, DN_SLICE_ALIGNMENT = 32 };

/* Sizes are powers of two, and positions multiples of them. */
typedef struct DnTexels {
    _Alignas(4) uint8_t x;
    uint8_t y, width, height;
} DnTexels;

DN_INLINE int dn_texture_width(uint32_t texture)
{
    return (int)(texture >> 8 & 0x3F) * 8;
}

/* The texture of a piece that VRAM already holds, or 0. */
DN_INLINE uint32_t dn_slice_in_place(uint32_t texture, DnTexels piece)
{
    int width = dn_texture_width(texture), height = (uint8_t)texture;
    if (piece.width < width && piece.width < DN_LEVEL_COLUMN_WIDTH)
        return 0;
    uint32_t offset = (uint32_t)(piece.x * height + piece.y * piece.width) / 2;
    uint32_t image = (uint32_t)dn_max(width * height / 2, DN_SLICE_ALIGNMENT);
    for (int column = width; column > piece.width; column /= 2)
        offset += image;
    if (offset % DN_SLICE_ALIGNMENT)
        return 0;
    return ((texture >> 16) + offset / DN_VDP1_ADDRESS_UNIT) << 16 |
           DN_TEXTURE_SIZE(piece.width, piece.height);
}

/* How many commands' room a copy takes. */
DN_INLINE int dn_slice_copy_slots(DnTexels piece)
{
    uint32_t bytes = (uint32_t)dn_max(piece.width, DN_SLICE_MIN_WIDTH) * piece.height / 2;
    return (int)((bytes + sizeof(DnCommand) - 1) / sizeof(DnCommand));
}

/* Copies the piece out of VRAM, stretched to DN_SLICE_MIN_WIDTH if it is narrower. */
void dn_slice_copy(uint32_t texture, DnTexels piece, uint32_t *out);
