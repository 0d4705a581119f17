/* sms/frame.h: the screen, and the updates that a game makes to it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "format/sms.h"

/* The visible screen. Pixels and 8 x 8 cells are counted from its top left. */
#define SMS_WIDTH (SMS_ROM == SMS_ROM_GAME_GEAR ? 160 : 256)
#define SMS_HEIGHT (SMS_ROM == SMS_ROM_GAME_GEAR ? 144 : 192)
#define SMS_COLUMNS (SMS_WIDTH / 8)
#define SMS_ROWS (SMS_HEIGHT / 8)

/* The fewest fields that an update lasts: the glasses need one for each eye. */
#define SMS_UPDATE_FIELDS (SMS_ROM == SMS_ROM_GLASSES ? 2 : 1)

/**
 * Hands this update's sprites, colours and text to the V-blank interrupt, waits until that has
 * shown them, and reads the pads. It switches the screen on if it was off.
 *
 * Until then the previous update stays on screen, whole, and the glasses go on alternating.
 */
void sms_frame_end(void);
