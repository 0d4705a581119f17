/*
 * dn/palette.h: fades, flashes, blackouts and colour cycling. Master SH-2 only.
 *
 * Start an effect and it runs by itself, a step in each frame, at the same pace on PAL and NTSC.
 * Times are seconds, up to 1,000; 0 is at once. Colours are 15 bits, as DN_RGB makes them.
 */
#pragma once

#include <dn/fixed.h>
#include <dn/result.h>
#include <stdbool.h>

/* The whole picture. These cost nothing, reach 3D views too, and outlast a change of scene. */

/** Moves the brightness from where it is to `level`: -1 is black, 0 normal and 1 white. */
void dn_fade_to(DnFixed level, DnFixed seconds);

/** Whether that is still under way. */
bool dn_fade_is_busy(void);

/** Adds `colour` to the picture at once, and lets it die away. */
void dn_flash(uint16_t colour, DnFixed seconds);

/**
 * Darkens all but sprites, polygons and text, from where it is to `depth`: 0 to DN_FIXED_ONE. A
 * map's translucent layers in front of sprites would darken those too, so they fade away first.
 */
void dn_blackout(DnFixed depth, DnFixed seconds);

DnFixed dn_blackout_depth(void);

/* Parts of colour RAM. Loading a scene ends these effects. */

/** A run of colour RAM entries. The build shares them out, and assets say which they got. */
typedef struct DnPalette {
    uint16_t first, count;
} DnPalette;

/** How many palettes can be blended at once, and how many cycles can run. */
#define DN_PALETTE_BLENDS 16
#define DN_PALETTE_CYCLES 16
#define DN_PALETTE_CYCLE_COLOURS 32

/**
 * Mixes `colour` into a palette, moving from the present amount to `amount`: 0 gives the palette
 * back and DN_FIXED_ONE leaves only `colour`. Entries are rewritten only in frames
 * that change them. Returns DN_OK, DN_ERR_ARGUMENT if the palette leaves colour RAM, or
 * DN_ERR_FULL.
 */
DnResult dn_palette_blend(DnPalette palette, uint16_t colour, DnFixed amount, DnFixed seconds);

/** Turns a palette all to `colour` at once, and lets it come back. Fails in the same ways. */
DnResult dn_palette_flash(DnPalette palette, uint16_t colour, DnFixed seconds);

/** Replaces a palette's own colours, which effects start from. `colours` is not retained. */
void dn_palette_set(DnPalette palette, const uint16_t *colours);

/** Copies them out, without any effect. */
void dn_palette_get(DnPalette palette, uint16_t *colours);

/** Copies them out as the last frame to end had them, with its effects. */
void dn_palette_get_shown(DnPalette palette, uint16_t *colours);

typedef struct DnCycleDesc {
    DnPalette palette;
    /*
     * Each entry of the palette that has one of these colours shows the next, then the next. So it
     * does not matter where the build put them. NULL: the palette's entries, in their order.
     */
    const uint16_t *colours;
    uint16_t count; /* Of `colours`: 2 to DN_PALETTE_CYCLE_COLOURS. */
    DnFixed speed;  /* Steps a second; negative runs backwards. 0: 8. */
    bool bounces;   /* Runs to the last colour and back, instead of round. */
    bool smooth;    /* Blends from each step to the next. */
} DnCycleDesc;

/**
 * Starts a cycle; `desc` is not retained. Returns DN_OK, DN_ERR_ARGUMENT, DN_ERR_NOT_FOUND if the
 * palette has none of the colours, or DN_ERR_FULL.
 */
DnResult dn_palette_cycle(const DnCycleDesc *desc);

/** Ends every cycle and blend that reaches into a palette, and gives it its own colours back. */
void dn_palette_stop(DnPalette palette);
