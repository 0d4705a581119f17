/* What the shadings put in a face's command. */
#pragma once

#include "gfx/mesh/part.h"

/*
 * a + b - 16 in each channel, kept within 0 to 31: what Gouraud shading does to a pixel. `tops` has
 * the top bit of each channel to work on; the other bits of `a` are kept, and of `b` must be 0.
 */
DN_INLINE uint32_t dn_add_shades(uint32_t a, uint32_t b, uint32_t tops)
{
    uint32_t sum = a + b - tops;
    /* The lowest channel to overflow shows it as a signed sum would. */
    if (!(~(a ^ b) & (a ^ sum) & tops))
        return sum;
    /* Of the two top bits and the carry into them, none set is too dark and all is too bright. */
    uint32_t low = (a & ~tops) + (b & ~tops);
    uint32_t none = ~(a | b | low) & tops;
    uint32_t all = a & b & low & tops;
    uint32_t most = ((a & b) | ((a | b) & low)) & tops;
    return (low & ~tops & ~(none - (none >> 4))) | most | (all - (all >> 4));
}

DN_INLINE uint32_t dn_add_shade(uint32_t a, uint32_t b)
{
    return dn_add_shades(a, b, DN_GOURAUD_NEUTRAL);
}

/* The bits that the view and the instance add to each face's mode_colour. */
DN_INLINE uint32_t dn_part_mode(const DnPartJob *job)
{
    const DnStyle *style = job->instance->style;
    uint32_t mode = DN_WORKER->view->mode | (job->whole ? DN_MODE_NO_PRECLIP : 0);
    return (style ? mode | style->mode : mode) << 16;
}

/* Fills the Gouraud tables of `count` faces of a batch that has them, given their offsets. */
void dn_part_paint(const DnMeshBatch *batch, const int16_t *shown, int count, DnGouraud *tables);
