#include <dn/reflection.h>

#include "format/reflection.h"

#include <dn/vdp2.h>

enum { SIDE = DN_PALETTE_MAP_SIDE };

/* What colour RAM holds, or will once the queue has run. */
static const uint16_t *window;
static uint32_t window_edition;

DnResult dn_reflection_find(DnAssetId asset, const DnReflection **out)
{
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_REFLECTION_MAGIC, DN_REFLECTION_VERSION, &found);
    *out = found.low;
    window = 0; /* A scene load may have replaced it. */
    return result;
}

void dn_reflection_follow(const DnReflection *reflection, const DnView *view)
{
    const DnCamera *camera = dn_view_camera(view);
    int stride = reflection->width + SIDE;
    int x = (camera->yaw * reflection->width) >> 16;
    /* Looking up, one sees the ground behind in a mirror. */
    int y = ((DN_QUARTER_TURN + (int16_t)camera->pitch) * reflection->height) / DN_HALF_TURN;
    y = dn_clamp(y - SIDE / 2, 0, reflection->height - SIDE);

    const uint16_t *from = &reflection->colours[y * stride + x];
    if (from == window && window_edition == dn_assets_edition())
        return;
    window = from;
    window_edition = dn_assets_edition();
    uint16_t *to = dn_vdp2_queue_colours(reflection->first_colour, SIDE * SIDE);
    for (int row = 0; row < SIDE; row++, from += stride) {
#pragma GCC unroll 8
        for (int column = 0; column < SIDE; column++)
            *to++ = from[column];
    }
}
