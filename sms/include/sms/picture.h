/* sms/picture.h: the background, text and colours. */
#pragma once

#include <sms/frame.h>

/* In the console's own form: 2 bits a channel on a Master System, 4 on a Game Gear. */
typedef uint16_t SmsColour;

/* Channels are 0 to 15. */
#define SMS_RGB(r, g, b)                                                                           \
    (SMS_ROM == SMS_ROM_GAME_GEAR ? (r) | (g) << 4 | (b) << 8                                      \
                                  : ((r) + 2) / 5 | ((g) + 2) / 5 << 2 | ((b) + 2) / 5 << 4)

/* The sprites' colour 0 is the border's, and the paper of text. */
typedef enum SmsPalette { SMS_BACKGROUND_PALETTE, SMS_SPRITE_PALETTE } SmsPalette;

/* The palette's SMS_PALETTE_COLOURS colours. What is written to them before the next
 * sms_frame_end() appears with that update; ask again for each. */
SmsColour *sms_palette_edit(SmsPalette palette);

/* A `picture` asset. */
typedef struct SmsPicture {
    const uint8_t *tiles;
    uint16_t tile_count;
    const uint16_t *cells; /* The whole map by rows, or its top left quarter if `mirrored`. */
    bool mirrored;
    const SmsColour *palette;
} SmsPicture;

/* Replaces the background, its palette and all text. It switches the screen off until the next
 * sms_frame_end(), and takes a few fields. */
void sms_picture_show(const SmsPicture *picture);

#define SMS_TEXTS_PER_UPDATE 6
#define SMS_LETTERS_PER_UPDATE 96

/**
 * Writes over the background's cells, in the game's `font`, with this update. Text is cut at the
 * screen's edge. Small letters become capitals, and what the font lacks becomes '?'.
 *
 * Returns false, and writes nothing, if there is no font or no such cell, or if the V-blank would
 * have no time for it: the limits above hold while the screen is on.
 */
bool sms_text(uint8_t column, uint8_t row, const char *text);
