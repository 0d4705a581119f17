#include "audio/space.h"

#include <stdbool.h>

enum {
    INVERSE_BITS = 40,
    MIN_RANGE = DN_FIX(0.01),
    NEAR_HALVINGS = 4,         /* Within 1/16 of its range, a sound gets no louder. */
    WIDEST_PAN = DN_FIX(0.85), /* The far ear still hears something. */
};

DnSource dn_source_make(DnVec3 position, DnFixed range)
{
    range = dn_max(range, MIN_RANGE);
    return (DnSource){ position, range, dn_divide_wide((int64_t)1 << INVERSE_BITS, range) };
}

/* One coordinate from the ears, in ranges; false if it is one or more. */
static bool offset_along(const DnSource *source, DnFixed at, DnFixed ears, DnFixed *offset)
{
    uint32_t apart = at > ears ? (uint32_t)at - (uint32_t)ears : (uint32_t)ears - (uint32_t)at;
    if (apart >= (uint32_t)source->range)
        return false;
    *offset = (DnFixed)((int64_t)(at - ears) * source->inverse_range >> (INVERSE_BITS - 16));
    return true;
}

/* 1 / sqrt(square) for a square below 1, by Newton's method; at most 2^NEAR_HALVINGS. */
static DnFixed inverse_root(DnFixed square)
{
    DnFixed scale = 1;
    for (; square < DN_FIX(0.25); square *= 4, scale *= 2)
        if (scale == 1 << (NEAR_HALVINGS - 1))
            return DN_FIXED_ONE << NEAR_HALVINGS;
    DnFixed root = DN_FIX(2.14) - dn_fixed_mul(DN_FIX(1.22), square);
    for (int i = 0; i < 2; i++)
        root = dn_fixed_mul(root, DN_FIX(3) - dn_fixed_mul(square, dn_fixed_mul(root, root))) / 2;
    return root * scale;
}

/* The gain falls inversely with distance, lowered so that it reaches nothing at the range. */
DnHeard dn_source_hear(const DnSource *source, const DnEars *ears)
{
    DnVec3 offset;
    if (!offset_along(source, source->position.x, ears->position.x, &offset.x) ||
        !offset_along(source, source->position.y, ears->position.y, &offset.y) ||
        !offset_along(source, source->position.z, ears->position.z, &offset.z))
        return (DnHeard){ 0 };
    DnFixed square = dn_vec3_dot(offset, offset);
    if (square >= DN_FIXED_ONE)
        return (DnHeard){ 0 };
    DnFixed nearness = inverse_root(square);
    DnFixed side = dn_fixed_mul(dn_vec3_dot(offset, ears->right), nearness);
    return (DnHeard){
        .gain = dn_fixed_mul(nearness - DN_FIXED_ONE, DN_FIX(1.0 / ((1 << NEAR_HALVINGS) - 1))),
        .pan = dn_fixed_mul(side, WIDEST_PAN),
    };
}
