/* sms/sprite.h: sprites. Each update starts with none.
 *
 * The console has 64 sprites of 8 x 8 pixels, and shows 8 on a line. Those drawn first cover later
 * ones, and are the ones that stay on a full line. */
#pragma once

#include <sms/frame.h>

/* A frame of a `sprites` asset, without its empty margins. */
typedef struct SmsSprite {
    int8_t left, top; /* Pixels from the frame's middle. */
    uint8_t columns, rows;
    uint8_t tile; /* The first; the others follow by rows. */
} SmsSprite;

/* Puts the frame's middle at a pixel, which may be off the screen. Pieces beyond the 64th are
 * left out. Both eyes of the glasses see it at the same place. */
void sms_sprite_draw(const SmsSprite *sprite, int16_t x, int16_t y);
