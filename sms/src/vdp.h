/* The video chip.
 *
 * While it draws, it drops writes that come less than 26 cycles apart. So the runtime writes to it
 * only from the V-blank interrupt, or with the screen off and interrupts disabled. */
#pragma once

#include <sms/game.h>

#include "ports.h"

#define VDP_WRITE_VRAM 0x4000
#define VDP_WRITE_REGISTER 0x8000
#define VDP_WRITE_COLOURS 0xC000

#define vdp_command(command)                                                                       \
    (PORT_VDP_CONTROL = (uint8_t)(command), PORT_VDP_CONTROL = (uint16_t)(command) >> 8)

/* Not from sms_game, which the table of products may be hiding. */
#define STATUS (*(SmsStatus *)SMS_STATUS_ADDRESS)
#define IS_GAME_GEAR (STATUS.rom == SMS_ROM_GAME_GEAR)
#define HAS_GLASSES (STATUS.rom == SMS_ROM_GLASSES)

/* A Game Gear shows the middle of a Master System's picture. */
#define VDP_HIDDEN_COLUMNS (IS_GAME_GEAR ? 6 : 0)
#define VDP_HIDDEN_ROWS (IS_GAME_GEAR ? 3 : 0)

extern uint8_t sms_vdp_hidden_pixels[2]; /* The same, left of the screen and above it. */

extern bool sms_vdp_is_on;

/* Sets every register, clears video RAM, and leaves the screen off. */
void sms_vdp_start(void);

/* Also disables interrupts. */
void sms_vdp_switch_off(void);
void sms_vdp_switch_on(void);

/* To the data port. A `size` of 0 means 256. */
void sms_vdp_send(uint8_t size, const void *data);

void sms_vdp_send_tiles(uint16_t first, const uint8_t *tiles, uint16_t count);
