/*
 * dn/text.h: text in the built-in 8x8 font, in front of everything else. Master SH-2 only.
 *
 * Text lives on a VDP2 layer, so it costs VDP1 nothing and stays until it is overwritten or
 * cleared: print labels once, and numbers when they change. It appears with the frame being built.
 * When no layer is free, and at high resolution, each letter is a sprite instead.
 * The font has printable ASCII and the symbols below; any other byte shows as a box.
 */
#pragma once

#include <stdint.h>

/** The grid is centred on a larger screen. A television may hide the outermost row and column. */
#define DN_TEXT_COLUMNS 40
#define DN_TEXT_ROWS 28

/** As a column: centres each line. */
#define DN_TEXT_CENTRE INT16_MIN

#define DN_TEXT_UP "\x01"
#define DN_TEXT_DOWN "\x02"
#define DN_TEXT_LEFT "\x03"
#define DN_TEXT_RIGHT "\x04"
#define DN_TEXT_HEART "\x05"
#define DN_TEXT_BLOCK "\x06"

typedef enum DnTextColour {
    DN_TEXT_WHITE,
    DN_TEXT_GREY,
    DN_TEXT_YELLOW,
    DN_TEXT_ORANGE,
    DN_TEXT_RED,
    DN_TEXT_GREEN,
    DN_TEXT_CYAN,
    DN_TEXT_BLUE,
    DN_TEXT_COLOURS,
} DnTextColour;

/** Prints `text` as it is. A newline returns to `column`; what leaves the screen is cut off. */
void dn_text_put(int column, int row, DnTextColour colour, const char *text);

/** The same through snprintf, for up to 255 characters. */
void dn_text_print(int column, int row, DnTextColour colour, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

void dn_text_clear(void);
void dn_text_clear_rows(int first_row, int rows);

/** Redefines a colour, also for text on screen. Letters shade from `top` to `bottom` (15 bits). */
void dn_text_set_colour(DnTextColour colour, uint16_t top, uint16_t bottom);
