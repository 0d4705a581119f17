/* The text layer's place in VDP2, and the crash screen's way to it. */
#pragma once

#include "format/vdp1.h"
#include "saturn/font.h"

#include <dn/screen.h>
#include <dn/text.h>
#include <dn/vdp2.h>

/* Loads the font and its palettes, and blanks the layer. */
void dn_vdp2_text_load(void);

/* The grid lies in the middle of a larger screen. */
static inline DnPoint dn_text_origin(void)
{
    return (DnPoint){ (dn_screen_width() - DN_SCREEN_WIDTH) / 2,
                      (dn_screen_height() - DN_SCREEN_HEIGHT) / 2 };
}

static inline unsigned dn_glyph_of(char character)
{
    unsigned glyph = (uint8_t)character;
    return glyph >= DN_FONT_GLYPHS || (glyph < ' ' && !dn_font[glyph][3]) ? DN_FONT_UNKNOWN : glyph;
}

/* A glyph's texels, of four bits, for a text palette. */
void dn_vdp2_text_glyph(int glyph, uint32_t rows[DN_FONT_ROWS]);

/* Borrows a layer, unless text has one. False if none can be had. */
bool dn_vdp2_text_show(void);

/* Has text leave any other layer, and try this one first. */
void dn_vdp2_text_prefer(DnVdp2Layer layer);

/* Queues `length` characters, which must fit the row. */
void dn_vdp2_text_queue(int column, int row, DnTextColour colour, const char *text, int length);

void dn_vdp2_text_queue_clear(int first_row, int rows);
void dn_vdp2_text_queue_palette(DnTextColour colour, uint16_t top, uint16_t bottom);

/*
 * Shows an empty text screen over `back_colour` and hides everything else. Needs no earlier
 * initialisation, no interrupts and no variables, so it works in any machine state.
 */
void dn_vdp2_text_take_over(uint16_t back_colour);

/* Writes at once, wrapping at newlines and the right margin. Returns the next free row. */
int dn_vdp2_text_write_now(int column, int row, DnTextColour colour, const char *text);
