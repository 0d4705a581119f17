#include <sms/sprite.h>

#include "update.h"
#include "vdp.h"

static void add_piece(uint8_t x, uint8_t y, uint8_t tile)
{
    SpriteList *list = sms_sprite_list;
    uint8_t index = list->count;
    if (index == SMS_SPRITES)
        return;
    list->count++;
    list->y[index] = y - 1;
    uint8_t *pair = list->x_and_tile[EYE_LEFT] + (uint8_t)(2 * index);
    pair[0] = x;
    pair[1] = tile;
    pair += sizeof list->x_and_tile[EYE_LEFT];
    pair[0] = x;
    pair[1] = tile;
}

void sms_sprite_draw(const SmsSprite *sprite, int16_t x, int16_t y)
{
    uint8_t tile = sprite->tile;
    x += sprite->left + VDP_HIDDEN_COLUMNS * 8;
    y += sprite->top + VDP_HIDDEN_ROWS * 8;
    for (uint8_t rows = sprite->rows; rows > 0; rows--, y += 8) {
        bool row_shows = y > -8 && y < SMS_PICTURE_LINES;
        uint16_t left = x;
        for (uint8_t columns = sprite->columns; columns > 0; columns--, left += 8, tile++)
            if (row_shows && left < 256)
                add_piece(left, y, tile);
    }
}
