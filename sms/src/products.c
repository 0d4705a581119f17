#include "products.h"

#include <sms/maths.h>

#include "ports.h"

#define SINE_PER_ROW (SMS_SINE_ONE / SMS_FACTOR_ONE)

Factor sms_factor(int16_t value)
{
    uint8_t flip = 0;
    if (value < 0) {
        value = -value;
        flip = 0xFF;
    }
    uint8_t magnitude = (uint16_t)(value + SINE_PER_ROW / 2) * (256 / SINE_PER_ROW) >> 8;
    return FACTOR_ROW(magnitude) << 8 | flip;
}

void sms_products_open(void)
{
    BANK_AT_4000 = SMS_PRODUCTS_BANK;
    BANK_AT_8000 = SMS_PRODUCTS_BANK + 1;
}

void sms_products_close(void)
{
    BANK_AT_4000 = 1;
}
