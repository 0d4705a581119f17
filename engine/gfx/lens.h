/*
 * The fisheye. Everything is culled and clipped in plain perspective, over the wider area that the
 * lens takes in; projected points are then drawn in towards the centre.
 */
#pragma once

#include "gfx/view.h"

/*
 * The tables go by the squared tangent of the angle off the axis: the first in 32nds, up to the
 * viewport's corner, and the second in halves, for the points beyond.
 */
enum { DN_LENS_STEPS = 256, DN_LENS_STEPS_PER_UNIT = 32, DN_LENS_COARSENESS = 16 };

extern uint16_t dn_lens_tables[2][DN_LENS_STEPS];

/* Sets the view's lens_rate, seen_width and seen_height. */
void dn_lens_fit(DnView *view);

/* The shortest focal length at which a viewport's corners stay within the lens's reach. */
int dn_lens_shortest_focal_length(DnViewport viewport);

/* Of the low halves. GCC would extend them first, and then take the slower MUL.L. */
DN_INLINE int32_t dn_lens_multiply(uint32_t a, uint32_t b)
{
    int32_t product;
    __asm__("muls.w %1, %2\n\tsts macl, %0" : "=r"(product) : "r"(a), "r"(b) : "macl");
    return product;
}

/* What a fisheye multiplies a point by, in 1.15. Only the low halves of `x` and `y` count. */
DN_INLINE int16_t dn_lens_factor(uint32_t lens_rate, uint32_t x, uint32_t y)
{
    uint32_t square = (uint32_t)dn_lens_multiply(x, x) + (uint32_t)dn_lens_multiply(y, y);
    uint32_t step = (uint32_t)((uint64_t)square * lens_rate >> 32);
    if (DN_UNLIKELY(step >= DN_LENS_STEPS))
        step = DN_LENS_STEPS + dn_min((int32_t)(step / DN_LENS_COARSENESS), DN_LENS_STEPS - 1);
    return ((const int16_t *)dn_lens_tables)[step];
}

/* From and to the form of dn_pack_point. */
DN_INLINE uint32_t dn_lens_bend(uint32_t lens_rate, uint32_t point)
{
    uint32_t x = point >> 16 | point << 16;
    int16_t factor = dn_lens_factor(lens_rate, x, point);
    uint32_t bent_x = (uint32_t)(dn_lens_multiply(x, factor) * 2 + DN_FIXED_HALF) >> 16;
    uint32_t bent = (uint32_t)(dn_lens_multiply(point, factor) * 2 + DN_FIXED_HALF);
    __asm__("xtrct %1, %0" : "+r"(bent) : "r"(bent_x));
    return bent;
}
