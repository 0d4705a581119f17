/* Multiplication by a table in ROM: see format/sms.h. */
#pragma once

#include <sms/frame.h>

/* A number from -1 to 1: its row's address, with the low byte all ones if it is negative. */
typedef uint16_t Factor;

#define FACTOR_ROW(magnitude) ((uint8_t)((SMS_BANK_SIZE >> 8) + (magnitude)))

/* `value` is on the scale of sines. */
Factor sms_factor(int16_t value);

/* A coordinate, as a uint8_t, times a factor; to the nearest whole number. */
#define PRODUCT(factor, coordinate) (*(const uint8_t *)((factor) ^ (coordinate)))

/* Between these the table hides the game's own code and assets, so they must not be used. */
void sms_products_open(void);
void sms_products_close(void);
