#include "gfx/level/visibility.h"

#include "format/endian.h"

#include <string.h>

static const DnVisibilityPlane *planes_of(const DnVisibilityTree *visibility)
{
    return (const DnVisibilityPlane *)(visibility + 1);
}

static const DnVisibilityNode *nodes_of(const DnVisibilityTree *visibility)
{
    return (const DnVisibilityNode *)(planes_of(visibility) + DN_BIG(visibility->plane_count));
}

uint16_t dn_visibility_find(const DnVisibilityTree *visibility, DnVec3 eye)
{
    const DnVisibilityNode *nodes = nodes_of(visibility);
    uint16_t link = DN_BIG(visibility->root);
    while (!(link & DN_VISIBILITY_SET)) {
        const DnVisibilityPlane *plane = &planes_of(visibility)[DN_BIG(nodes[link].plane)];
        DnVec3 normal = { DN_BIG(plane->normal[0]), DN_BIG(plane->normal[1]),
                          DN_BIG(plane->normal[2]) };
        link = DN_BIG(nodes[link].links[dn_vec3_dot(normal, eye) >= DN_BIG(plane->distance)]);
    }
    return link;
}

void dn_visibility_unpack(const DnVisibilityTree *visibility, uint16_t set, uint8_t *bits)
{
    uint8_t *end = bits + DN_VISIBILITY_BYTES(DN_BIG(visibility->target_count));
    if (set == DN_VISIBILITY_EVERYTHING) {
        memset(bits, 0xFF, (size_t)(end - bits));
        return;
    }
    const uint8_t *packed =
        (const uint8_t *)(nodes_of(visibility) + DN_BIG(visibility->node_count));
    packed += 4 * (set - DN_VISIBILITY_SET);
    while (bits < end) {
        uint8_t byte = *packed++;
        for (unsigned run = byte == 0 || byte == 0xFF ? *packed++ : 1; run > 0; run--)
            *bits++ = byte;
    }
}
