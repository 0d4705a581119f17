#include "plasma.h"

#include "assets.h"

/* The glow has this many colours between two entries, so each entry fades into its neighbour's. */
#define SPACING 4

_Static_assert(GLOW_COUNT == 256, "a byte counts round the glow, so its picture must be 256 wide");

static uint8_t first;

void plasma_start(void)
{
    sms_picture_show(ASSET_PLASMA);
}

void plasma_step(void)
{
    SmsColour *entry = sms_palette_edit(SMS_BACKGROUND_PALETTE);
    first += SMS_UPDATE_FIELDS;
    uint8_t place = first;
    do {
        *entry++ = ASSET_GLOW[place];
        place += SPACING;
    } while ((uint8_t)(place - first) != SMS_PALETTE_COLOURS * SPACING);
}
