#include "gfx/effects/spot.h"

DnTexture dn_spot;

static int texel(int x, int y)
{
    /* In half texels, from the centre. */
    int across = 2 * x + 1 - DN_SPOT_SIDE;
    int down = 2 * y + 1 - DN_SPOT_SIDE;
    return across * across + down * down <= DN_SPOT_SIDE * DN_SPOT_SIDE ? DN_SPOT_TEXEL : 0;
}

void dn_spot_upload(uint32_t offset)
{
    struct {
        _Alignas(4) uint16_t table[16];
        uint8_t pairs[DN_SPOT_SIDE][DN_SPOT_SIDE / 2];
    } spot = { .table = { [DN_SPOT_TEXEL] = DN_RGB(16, 16, 16) } };
    _Static_assert(sizeof spot == DN_SPOT_BYTES, "it has its place in VRAM");
    for (int y = 0; y < DN_SPOT_SIDE; y++) {
        for (int x = 0; x < DN_SPOT_SIDE; x += 2)
            spot.pairs[y][x / 2] = (uint8_t)(texel(x, y) << 4 | texel(x + 1, y));
    }
    dn_vdp1_write(offset, &spot, sizeof spot);
    dn_spot = (DnTexture){
        .mode = DN_MODE_TABLE_16 | DN_MODE_NO_END_CODES,
        .colour = offset / DN_VDP1_ADDRESS_UNIT,
        .texture = (offset + sizeof spot.table) / DN_VDP1_ADDRESS_UNIT,
        .size = DN_TEXTURE_SIZE(DN_SPOT_SIDE, DN_SPOT_SIDE),
    };
}
