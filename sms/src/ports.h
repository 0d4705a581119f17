/* The consoles' input and output ports, and the cartridge's registers. */
#pragma once

#include <stdint.h>

#ifdef __SDCC
#define PORT(name, number) __sfr __at(number) name
#define INSTRUCTIONS(text) __asm__(text)
#else /* For the linter, and editors. */
#define PORT(name, number) extern volatile uint8_t name
#define INSTRUCTIONS(text)
#define __naked /* NOLINT(bugprone-reserved-identifier) */
#endif

PORT(PORT_GAME_GEAR_START, 0x00); /* Bit 7, low while held. */
PORT(PORT_LINE_COUNTER, 0x7E);
PORT(PORT_SOUND, 0x7F);
PORT(PORT_VDP_DATA, 0xBE);
PORT(PORT_VDP_CONTROL, 0xBF); /* Reading it acknowledges the interrupt. */
PORT(PORT_PADS_LOW, 0xDC);    /* Six bits for each pad, low while held. */
PORT(PORT_PADS_HIGH, 0xDD);

#define BANK_AT_4000 (*(volatile uint8_t *)0xFFFE)
#define BANK_AT_8000 (*(volatile uint8_t *)0xFFFF)
#define SHUTTER (*(volatile uint8_t *)SMS_SHUTTER_ADDRESS)
