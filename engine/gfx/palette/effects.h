/*
 * An entry of colour RAM shows its own colour, moved on by any cycle, then mixed by any blends.
 * Effects keep copies of the first two, and write only what changes.
 */
#pragma once

#include <dn/palette.h>

enum { DN_MIX_STEPS = 32, DN_COLOUR_MASK = 0x7FFF };

/* `weight` of DN_MIX_STEPS of the way from one colour to another. */
static inline uint16_t dn_colour_mix(uint32_t from, uint32_t to, uint32_t weight)
{
    /* With green moved up, each channel has five bits of room. */
    const uint32_t channels = 0x03E07C1F, halves = 0x02004010;
    from = (from | from << 16) & channels;
    to = (to | to << 16) & channels;
    uint32_t mixed = (from * (DN_MIX_STEPS - weight) + to * weight + halves) >> 5 & channels;
    return (uint16_t)(mixed | mixed >> 16);
}

bool dn_palette_is_valid(DnPalette palette);

static inline bool dn_palettes_overlap(DnPalette a, DnPalette b)
{
    return a.first < b.first + b.count && b.first < a.first + a.count;
}

/* The palette's own colours, which are read from the chip when first wanted. Ignore bit 15. */
const uint16_t *dn_palette_own(DnPalette palette);

/* Sets what a cycle has made of an entry that dn_palette_own() has covered. */
void dn_palette_move(uint32_t entry, uint16_t colour);

void dn_cycles_step(DnFixed seconds);
void dn_cycles_stop(DnPalette palette);
