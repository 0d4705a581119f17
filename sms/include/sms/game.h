/* sms/game.h: what the build tells the runtime about a game. Games do not use it. */
#pragma once

#include <sms/picture.h>

typedef struct SmsGame {
    uint8_t rom;          /* SMS_ROM_... */
    const uint8_t *tiles; /* The font and all sprites, which end at the last tile. */
    uint16_t tile_count;
    uint16_t font_tile; /* Of the space; 0 without a font. */
    const SmsColour *sprite_palette;
} SmsGame;

extern const SmsGame sms_game;
