#include <dn/text.h>

#include "format/vdp2.h"
#include "gfx/list/list.h"
#include "gfx/text.h"
#include "saturn/vdp2_text.h"

#include <dn/fixed.h>
#include <dn/vdp1.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PRINT_BYTES = 256, GLYPH_SIDE = 8, PALETTE_SIZE = 16 };

typedef struct Letter {
    uint8_t glyph, colour; /* Glyph 0 is none. */
} Letter;

/* What the layer holds, for the frames in which no layer is free. */
static Letter letters[DN_TEXT_ROWS][DN_TEXT_COLUMNS];
static uint8_t row_counts[DN_TEXT_ROWS];
static int letter_count;

static void remember(int column, int row, DnTextColour colour, const char *text, int length)
{
    int gained = 0;
    for (Letter *letter = &letters[row][column]; length--; letter++, text++) {
        gained += (*text != ' ') - (letter->glyph != 0);
        *letter = (Letter){ *text == ' ' ? 0 : dn_glyph_of(*text), colour % DN_TEXT_COLOURS };
    }
    row_counts[row] += gained;
    letter_count += gained;
}

/* A glyph is as large as a command, so its texels ride in the list and need no room of their own.
 */
static uint16_t put_texture(int glyph)
{
    DnRoom room;
    if (!dn_list_take(1, 0, &room))
        return 0;
    dn_vdp2_text_glyph(glyph, (uint32_t *)room.commands);
    return dn_list_address(room.commands);
}

static void draw_as_sprites(DnFrame *frame)
{
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, letter_count);
    uint16_t textures[DN_FONT_GLYPHS] = { 0 };
    DnPoint origin = dn_text_origin();
    for (int row = 0; command && row < DN_TEXT_ROWS; row++) {
        for (int column = 0, left = row_counts[row]; left; column++) {
            Letter letter = letters[row][column];
            if (!letter.glyph)
                continue;
            if (!textures[letter.glyph])
                textures[letter.glyph] = put_texture(letter.glyph);
            command->control = textures[letter.glyph] ? DN_CMD_SPRITE : DN_CMD_SKIP;
            command->mode = DN_MODE_BANK_16 | DN_MODE_NO_END_CODES | DN_MODE_NO_PRECLIP;
            command->colour = DN_CRAM_RESERVED + letter.colour * PALETTE_SIZE;
            command->texture = textures[letter.glyph];
            command->size = DN_TEXTURE_SIZE(GLYPH_SIDE, GLYPH_SIDE);
            command->corners[0] =
                (DnPoint){ origin.x + column * GLYPH_SIDE, origin.y + row * GLYPH_SIDE };
            command++;
            left--;
        }
    }
}

void dn_text_end_frame(DnFrame *frame)
{
    if (letter_count && !dn_vdp2_text_show())
        draw_as_sprites(frame);
}

static void put_line(int column, int row, DnTextColour colour, const char *text, int length)
{
    if (column == DN_TEXT_CENTRE)
        column = (DN_TEXT_COLUMNS - length) / 2;
    if (row < 0 || row >= DN_TEXT_ROWS || column >= DN_TEXT_COLUMNS || column <= -length)
        return;
    int first = dn_max(column, 0);
    int end = dn_min(column + length, DN_TEXT_COLUMNS);
    if (first >= end)
        return;
    remember(first, row, colour, text + (first - column), end - first);
    dn_vdp2_text_queue(first, row, colour, text + (first - column), end - first);
    dn_vdp2_text_show();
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
    for (int row = first_row; row < end; row++) {
        if (row_counts[row])
            memset(letters[row], 0, sizeof letters[row]);
        letter_count -= row_counts[row];
        row_counts[row] = 0;
    }
}

void dn_text_clear(void)
{
    dn_text_clear_rows(0, DN_TEXT_ROWS);
}

void dn_text_set_colour(DnTextColour colour, uint16_t top, uint16_t bottom)
{
    dn_vdp2_text_queue_palette(colour, top, bottom);
}
