#include <string.h>

#include "update.h"
#include "vdp.h"

typedef struct Text {
    uint16_t command;
    uint8_t size;
} Text;

static Text texts[SMS_TEXTS_PER_UPDATE];
static uint16_t cells[SMS_LETTERS_PER_UPDATE];
static uint8_t text_count, cell_count;

static void spell(uint16_t *cell, const char *text, uint8_t length)
{
    uint16_t space = sms_game.font_tile | SMS_CELL_SPRITE_PALETTE;
    do {
        uint8_t glyph = *text++ - ' ';
        if (glyph >= SMS_FONT_GLYPHS)
            glyph = (uint8_t)(glyph - ('a' - ' ')) < 26 ? glyph - ('a' - 'A') : '?' - ' ';
        *cell++ = space + glyph;
    } while (--length);
}

bool sms_text(uint8_t column, uint8_t row, const char *text)
{
    uint8_t left = VDP_HIDDEN_COLUMNS, top = VDP_HIDDEN_ROWS;
    uint8_t columns = SMS_MAP_COLUMNS - 2 * left, rows = SMS_MAP_ROWS - 2 * top;
    if (!sms_game.font_tile || column >= columns || row >= rows)
        return false;
    size_t whole = strlen(text);
    uint8_t room = columns - column, length = whole < room ? whole : room;
    if (length == 0)
        return true;
    if (text_count == SMS_TEXTS_PER_UPDATE ||
        length > (uint8_t)(SMS_LETTERS_PER_UPDATE - cell_count))
        return false;
    spell(cells + cell_count, text, length);
    cell_count += length;
    Text *entry = &texts[text_count++];
    entry->command =
        (VDP_WRITE_VRAM | SMS_MAP_ADDRESS) +
        ((uint8_t)(top + row) * SMS_MAP_COLUMNS + (uint8_t)(left + column)) * sizeof *cells;
    entry->size = length * sizeof *cells;
    if (!sms_vdp_is_on)
        sms_text_upload();
    return true;
}

void sms_text_upload(void)
{
    if (text_count == 0)
        return;
    const uint8_t *bytes = (const uint8_t *)cells;
    for (const Text *text = texts; text_count > 0; text_count--, text++) {
        vdp_command(text->command);
        sms_vdp_send(text->size, bytes);
        bytes += text->size;
    }
    cell_count = 0;
}
