#include "gfx/level/visibility.h"

#include <string.h>

/* The compiler's tests and measurements run this code on little-endian hosts. */
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define BIG16(value) (value)
#define BIG32(value) (value)
#else
#define BIG16(value) __builtin_bswap16(value)
#define BIG32(value) ((int32_t)__builtin_bswap32((uint32_t)(value)))
#endif

static const DnVisibilityPlane *planes_of(const DnVisibilityTree *visibility)
{
    return (const DnVisibilityPlane *)(visibility + 1);
}

static const DnVisibilityNode *nodes_of(const DnVisibilityTree *visibility)
{
    return (const DnVisibilityNode *)(planes_of(visibility) + BIG16(visibility->plane_count));
}

uint16_t dn_visibility_find(const DnVisibilityTree *visibility, DnVec3 eye)
{
    const DnVisibilityNode *nodes = nodes_of(visibility);
    uint16_t link = BIG16(visibility->root);
    while (!(link & DN_VISIBILITY_SET)) {
        const DnVisibilityPlane *plane = &planes_of(visibility)[BIG16(nodes[link].plane)];
        DnVec3 normal = { BIG32(plane->normal[0]), BIG32(plane->normal[1]),
                          BIG32(plane->normal[2]) };
        link = BIG16(nodes[link].links[dn_vec3_dot(normal, eye) >= BIG32(plane->distance)]);
    }
    return link;
}

void dn_visibility_unpack(const DnVisibilityTree *visibility, uint16_t set, uint8_t *bits)
{
    uint8_t *end = bits + DN_VISIBILITY_BYTES(BIG16(visibility->target_count));
    if (set == DN_VISIBILITY_EVERYTHING) {
        memset(bits, 0xFF, (size_t)(end - bits));
        return;
    }
    const uint8_t *packed = (const uint8_t *)(nodes_of(visibility) + BIG16(visibility->node_count));
    packed += 4 * (set - DN_VISIBILITY_SET);
    while (bits < end) {
        uint8_t byte = *packed++;
        for (unsigned run = byte == 0 || byte == 0xFF ? *packed++ : 1; run > 0; run--)
            *bits++ = byte;
    }
}
