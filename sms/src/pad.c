#include <sms/pad.h>

#include "update.h"
#include "vdp.h"

#define PAD_BITS 6
#define PAD_MASK 0x3F

SmsPad sms_pads[2];
volatile bool sms_pause_pressed; /* Set by crt0.s. */

static void note(uint8_t held, SmsPad *pad)
{
    pad->pressed = held & ~pad->held;
    pad->held = held;
}

void sms_pads_read(void)
{
    uint8_t low = ~PORT_PADS_LOW, high = ~PORT_PADS_HIGH;
    uint8_t first = low & PAD_MASK;
    if (IS_GAME_GEAR) {
        note(first | (~PORT_GAME_GEAR_START & SMS_PAD_START), &sms_pads[0]);
        return;
    }
    if (sms_pause_pressed) {
        sms_pause_pressed = false;
        first |= SMS_PAD_START;
    }
    note(first, &sms_pads[0]);
    note((low >> PAD_BITS | high << (8 - PAD_BITS)) & PAD_MASK, &sms_pads[1]);
}
