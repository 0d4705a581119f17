/* What VDP1 spends, in parts of an SH-2 cycle: for the runner's estimate and the level's pacing. */
#pragma once

enum {
    DN_COST_CYCLE = 80,

    /* As Mednafen charges. */
    DN_COST_COMMAND = 16 * DN_COST_CYCLE,
    DN_COST_COLOUR_TABLE = 16 * DN_COST_CYCLE,
    DN_COST_GOURAUD_CORNER = DN_COST_CYCLE,
    DN_COST_LINE = 8 * DN_COST_CYCLE,
    DN_COST_PRECLIP = 4 * DN_COST_CYCLE,
    DN_COST_PIXEL = 95, /* With memory refresh. */

    /* What a console adds, by one third party's measurements. */
    DN_COST_CONSOLE_LINE = 16 * DN_COST_CYCLE,
    DN_COST_CONSOLE_TEXEL = 100,
    DN_COST_CONSOLE_GOURAUD_PIXEL = 72,
};
