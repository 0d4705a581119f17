#pragma GCC optimize("Os")

#include "gfx/level/slice.h"

#include "saturn/vdp1.h"

enum { TEXELS_PER_WORD = 4 };

/* `texels` holds `width` of them, 1, 2 or 4, in its top nibbles. */
DN_INLINE uint32_t stretch(uint16_t texels, int width)
{
    uint32_t spread = texels;
    if (width == 1)
        return (spread >> 12) * 0x11111111U;
    if (width == 2)
        return ((spread << 4 & 0xF0000) | (spread >> 8 & 0xF)) * 0x1111U;
    spread = (spread | spread << 8) & 0x00FF00FF;
    spread = (spread | spread << 4) & 0x0F0F0F0F;
    return spread | spread << 4;
}

DN_HOT(level_divide) void dn_slice_copy(uint32_t texture, DnTexels piece, uint32_t *out)
{
    int stride = dn_texture_width(texture) / TEXELS_PER_WORD;
    const volatile uint16_t *row =
        (const volatile uint16_t *)(DN_VDP1_VRAM_ADDRESS + (texture >> 16) * DN_VDP1_ADDRESS_UNIT);
    row += piece.y * stride + piece.x / TEXELS_PER_WORD;
    static const uint16_t to_top[TEXELS_PER_WORD] = { 1, 1 << 4, 1 << 8, 1 << 12 };
    for (int y = 0; y < piece.height; y++, row += stride) {
        if (piece.width < DN_SLICE_MIN_WIDTH) {
            *out++ = stretch((uint16_t)(*row * to_top[piece.x % TEXELS_PER_WORD]), piece.width);
            continue;
        }
        for (int word = 0; word < piece.width / TEXELS_PER_WORD; word += 2)
            *out++ = *(const volatile uint32_t *)&row[word];
    }
}
