/*
 * The fisheye. Everything is culled and clipped in plain perspective, over the wider area that the
 * lens takes in; projected points are then drawn in towards the centre.
 */
#pragma once

#include "gfx/view.h"

/* The table is by the squared tangent of the angle off the axis, up to 8. */
enum { DN_LENS_STEPS_PER_UNIT = 64, DN_LENS_STEPS = 8 * DN_LENS_STEPS_PER_UNIT };

extern uint16_t dn_lens_table[DN_LENS_STEPS];

/* Sets the view's lens_rate, seen_width and seen_height. */
void dn_lens_fit(DnView *view);

/* The shortest focal length at which a viewport's corners stay within the lens's reach. */
int dn_lens_shortest_focal_length(DnViewport viewport);

uint32_t dn_lens_factor_beyond_table(int32_t step);

/* What a fisheye multiplies a point by, in 0.16. Both coordinates are within VDP1's range. */
DN_INLINE uint32_t dn_lens_factor(int32_t lens_rate, int16_t x, int16_t y)
{
    int32_t step = (int32_t)((int64_t)((x * x + y * y) << 8) * lens_rate >> 32);
    return DN_LIKELY(step < DN_LENS_STEPS) ? dn_lens_table[step]
                                           : dn_lens_factor_beyond_table(step);
}

/* From and to the form of dn_pack_point. */
DN_INLINE uint32_t dn_lens_bend(int32_t lens_rate, uint32_t point)
{
    int16_t x = (int16_t)(point >> 16);
    int16_t y = (int16_t)point;
    int32_t factor = (int32_t)dn_lens_factor(lens_rate, x, y);
    return (uint32_t)((x * factor + DN_FIXED_HALF) & ~0xFFFF) |
           (uint32_t)(y * factor + DN_FIXED_HALF) >> 16;
}
