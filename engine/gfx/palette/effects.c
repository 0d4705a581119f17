#include "gfx/palette/effects.h"

#include "format/vdp2.h"
#include "gfx/palette/end_frame.h"
#include "gfx/palette/ramp.h"
#include "saturn/vdp2.h"

#include <dn/assert.h>
#include <string.h>

enum { KNOWN = 0x8000, STRETCH = 16, STRETCHES = DN_CRAM_COLOURS / STRETCH };

typedef struct Blend {
    DnPalette palette; /* Empty if this one is free. */
    DnRamp amount;
    uint16_t colour;
    uint8_t weight; /* As shown. */
    bool holds;     /* Shows its first amount for a frame. */
} Blend;

static uint16_t own[DN_CRAM_COLOURS], moved[DN_CRAM_COLOURS];
static Blend blends[DN_PALETTE_BLENDS];

/* What is to be written in each stretch of colour RAM: a bit for each entry. */
static uint16_t changed[STRETCHES];
static bool any_changed;

bool dn_palette_is_valid(DnPalette palette)
{
    return palette.first + palette.count <= DN_CRAM_COLOURS;
}

static void mark(uint32_t entry)
{
    static const uint16_t bits[STRETCH] = { 0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                            0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                            0x1000, 0x2000, 0x4000, 0x8000 };
    changed[entry / STRETCH] |= bits[entry % STRETCH];
    any_changed = true;
}

static void mark_all(DnPalette palette)
{
    for (uint32_t entry = palette.first, end = entry + palette.count; entry < end;) {
        bool whole = entry % STRETCH == 0 && entry + STRETCH <= end;
        mark(entry);
        if (whole)
            changed[entry / STRETCH] = UINT16_MAX;
        entry += whole ? STRETCH : 1;
    }
}

/* Colours of entries that are all known. */
static void compute(DnPalette palette, uint16_t *colours)
{
    for (int i = 0; i < palette.count; i++)
        colours[i] = moved[palette.first + i];
    for (const Blend *blend = blends; blend < blends + DN_PALETTE_BLENDS; blend++) {
        if (!blend->weight)
            continue;
        int end =
            dn_min(blend->palette.first + blend->palette.count - palette.first, palette.count);
        for (int i = dn_max(blend->palette.first - palette.first, 0); i < end; i++)
            colours[i] = dn_colour_mix(colours[i], blend->colour, blend->weight);
    }
}

static void queue_run(uint32_t first, uint32_t end)
{
    if (first < end)
        compute((DnPalette){ first, end - first }, dn_vdp2_queue_colours(first, end - first));
}

static void queue_changes(void)
{
    uint32_t first = 0, end = 0;
    for (uint32_t stretch = 0; any_changed && stretch < STRETCHES; stretch++) {
        uint32_t bits = changed[stretch], width = bits == UINT16_MAX ? STRETCH : 1;
        for (uint32_t entry = stretch * STRETCH; bits; entry++, bits = width == 1 ? bits >> 1 : 0) {
            if (!(bits & 1))
                continue;
            if (entry != end) {
                queue_run(first, end);
                first = entry;
            }
            end = entry + width;
        }
        changed[stretch] = 0;
    }
    queue_run(first, end);
    any_changed = false;
}

/* A scene is about to bring other colours; those of assets that stay must be their own. */
static void forget(void)
{
    dn_palette_stop((DnPalette){ 0, DN_CRAM_COLOURS });
    queue_changes();
    memset(own, 0, sizeof own);
}

const uint16_t *dn_palette_own(DnPalette palette)
{
    DN_ASSERT(dn_palette_is_valid(palette), "the palette leaves colour RAM");
    dn_vdp2_before_flush(forget);
    for (uint32_t entry = palette.first; entry < palette.first + palette.count; entry++) {
        if (own[entry] & KNOWN)
            continue;
        moved[entry] = dn_vdp2_read_colour(entry) & DN_COLOUR_MASK;
        own[entry] = moved[entry] | KNOWN;
    }
    return &own[palette.first];
}

void dn_palette_move(uint32_t entry, uint16_t colour)
{
    if (moved[entry] != (colour & DN_COLOUR_MASK))
        mark(entry);
    moved[entry] = colour & DN_COLOUR_MASK;
}

void dn_palette_set(DnPalette palette, const uint16_t *colours)
{
    DN_ASSERT(dn_palette_is_valid(palette), "the palette leaves colour RAM");
    dn_vdp2_before_flush(forget);
    for (int i = 0; i < palette.count; i++) {
        own[palette.first + i] = colours[i] | KNOWN;
        moved[palette.first + i] = colours[i] & DN_COLOUR_MASK;
    }
    mark_all(palette);
}

void dn_palette_get(DnPalette palette, uint16_t *colours)
{
    const uint16_t *from = dn_palette_own(palette);
    for (int i = 0; i < palette.count; i++)
        colours[i] = from[i] & DN_COLOUR_MASK;
}

void dn_palette_get_shown(DnPalette palette, uint16_t *colours)
{
    dn_palette_own(palette);
    compute(palette, colours);
}

/* The palette's blend, or a free one, or NULL. */
static Blend *find_blend(DnPalette palette)
{
    Blend *free = NULL;
    for (Blend *blend = blends; blend < blends + DN_PALETTE_BLENDS; blend++) {
        if (blend->palette.first == palette.first && blend->palette.count == palette.count)
            return blend;
        free = free || blend->palette.count ? free : blend;
    }
    return free;
}

DnResult dn_palette_blend(DnPalette palette, uint16_t colour, DnFixed amount, DnFixed seconds)
{
    if (!dn_palette_is_valid(palette))
        return DN_ERR_ARGUMENT;
    if (!palette.count)
        return DN_OK;
    Blend *blend = find_blend(palette);
    if (!blend)
        return DN_ERR_FULL;
    dn_palette_own(palette);
    if (blend->weight && blend->colour != colour)
        mark_all(palette);
    blend->palette = palette;
    blend->colour = colour;
    dn_ramp_aim(&blend->amount, dn_clamp(amount, 0, DN_FIXED_ONE), seconds);
    if (seconds <= 0)
        blend->amount.value = blend->amount.goal;
    return DN_OK;
}

DnResult dn_palette_flash(DnPalette palette, uint16_t colour, DnFixed seconds)
{
    DnResult result = dn_palette_blend(palette, colour, 0, seconds);
    if (result == DN_OK && palette.count) {
        Blend *blend = find_blend(palette);
        blend->amount.value = DN_FIXED_ONE;
        blend->holds = true;
    }
    return result;
}

void dn_palette_stop(DnPalette palette)
{
    dn_cycles_stop(palette);
    for (Blend *blend = blends; blend < blends + DN_PALETTE_BLENDS; blend++) {
        if (dn_palettes_overlap(blend->palette, palette)) {
            mark_all(blend->palette);
            *blend = (Blend){ 0 };
        }
    }
}

static void step_blend(Blend *blend, DnFixed seconds)
{
    if (!blend->holds)
        dn_ramp_step(&blend->amount, seconds);
    blend->holds = false;
    uint8_t weight = dn_fixed_round(blend->amount.value * DN_MIX_STEPS);
    if (weight != blend->weight)
        mark_all(blend->palette);
    blend->weight = weight;
    if (!blend->amount.value && !blend->amount.goal)
        *blend = (Blend){ 0 };
}

void dn_palette_end_frame(DnFixed seconds)
{
    dn_cycles_step(seconds);
    for (Blend *blend = blends; blend < blends + DN_PALETTE_BLENDS; blend++) {
        if (blend->palette.count)
            step_blend(blend, seconds);
    }
    queue_changes();
}
