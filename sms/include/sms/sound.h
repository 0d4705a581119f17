/* sms/sound.h: the sound chip's three square waves. */
#pragma once

#include <stdint.h>

/* For a constant of 110 Hz or more. */
#define SMS_PITCH(hertz) ((uint16_t)(111861L / (hertz)))

/* Sounds at once, until changed. `channel` is 0 to 2, and `volume` 0 (silent) to 15. */
void sms_tone(uint8_t channel, uint16_t pitch, uint8_t volume);
