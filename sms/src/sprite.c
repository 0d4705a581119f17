#include <sms/sprite.h>
#include <string.h>

#include "update.h"
#include "vdp.h"

/* Static, because SDCC reaches those faster than locals. */
static SmsSprite frame;
static int16_t left, top;
static uint8_t *next_y, *next_pair;
static uint8_t room;

static void draw_row(uint8_t columns)
{
    uint8_t x = left, tile = frame.tile;
    uint8_t *pair = next_pair;
    room -= columns;
    for (uint8_t i = columns; i > 0; i--, x += 8) {
        *pair++ = x;
        *pair++ = tile++;
    }
    next_pair = pair;
    uint8_t *y = next_y, above = top - 1;
    for (; columns > 0; columns--)
        *y++ = above;
    next_y = y;
}

/* The console has no way to put a sprite partly beyond the left edge. */
static uint8_t clip_columns(void)
{
    uint8_t columns = frame.columns;
    for (; left < 0 && columns > 0; left += 8, columns--)
        frame.tile++;
    while (columns > 0 && left + (uint8_t)(8 * columns - 8) > UINT8_MAX)
        columns--;
    return columns;
}

static void draw_rows(uint8_t columns)
{
    for (; frame.rows > 0 && room > 0; frame.rows--, top += 8, frame.tile += frame.columns)
        if ((uint16_t)(top + 7) < SMS_PICTURE_LINES + 7)
            draw_row(columns < room ? columns : room);
}

void sms_sprite_draw(const SmsSprite *sprite, int16_t x, int16_t y)
{
    static uint8_t *first_pair;
    left = x;
    top = y;
    memcpy(&frame, sprite, sizeof frame);
    left += (int16_t)(frame.left + (uint8_t)(VDP_HIDDEN_COLUMNS * 8));
    top += (int16_t)(frame.top + (uint8_t)(VDP_HIDDEN_ROWS * 8));

    uint8_t count = sms_sprite_list->count;
    room = SMS_SPRITES - count;
    next_y = sms_sprite_list->y + count;
    first_pair = next_pair = sms_sprite_list->x_and_tile[EYE_LEFT] + (uint8_t)(2 * count);
    draw_rows(clip_columns());
    sms_sprite_list->count = SMS_SPRITES - room;
    if (HAS_GLASSES)
        memcpy(first_pair + sizeof sms_sprite_list->x_and_tile[EYE_LEFT], first_pair,
               next_pair - first_pair);
}
