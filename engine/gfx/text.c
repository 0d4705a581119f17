#include <dn/text.h>

#include "saturn/vdp2_text.h"

#include <dn/fixed.h>
#include <stdarg.h>
#include <stdio.h>

enum { PRINT_BYTES = 256 };

static void put_line(int column, int row, DnTextColour colour, const char *text, int length)
{
    if (column == DN_TEXT_CENTRE)
        column = (DN_TEXT_COLUMNS - length) / 2;
    if (row < 0 || row >= DN_TEXT_ROWS || column >= DN_TEXT_COLUMNS || column <= -length)
        return;
    int first = dn_max(column, 0);
    int end = dn_min(column + length, DN_TEXT_COLUMNS);
    if (first < end)
        dn_vdp2_text_queue(first, row, colour, text + (first - column), end - first);
}

void dn_text_put(int column, int row, DnTextColour colour, const char *text)
{
    for (; row < DN_TEXT_ROWS; row++) {
        int length = 0;
        while (text[length] && text[length] != '\n')
            length++;
        put_line(column, row, colour, text, length);
        if (!text[length])
            return;
        text += length + 1;
    }
}

void dn_text_print(int column, int row, DnTextColour colour, const char *format, ...)
{
    char text[PRINT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dn_text_put(column, row, colour, text);
}

void dn_text_clear_rows(int first_row, int rows)
{
    int end = dn_min(first_row + rows, DN_TEXT_ROWS);
    first_row = dn_max(first_row, 0);
    dn_vdp2_text_queue_clear(first_row, end - first_row);
}

void dn_text_clear(void)
{
    dn_text_clear_rows(0, DN_TEXT_ROWS);
}

void dn_text_set_colour(DnTextColour colour, uint16_t top, uint16_t bottom)
{
    dn_vdp2_text_queue_palette(colour, top, bottom);
}
