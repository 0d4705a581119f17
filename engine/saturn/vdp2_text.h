/* The text layer's place in VDP2, and the crash screen's way to it. */
#pragma once

#include <dn/text.h>
#include <dn/vdp2.h>

/* Loads the font and its palettes, and blanks the layer. */
void dn_vdp2_text_load(void);

/* Queues `length` characters, which must fit the row, and shows the layer if it was hidden. */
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
