#include "update.h"
#include "vdp.h"

static SmsColour palettes[2][SMS_PALETTE_COLOURS];
static bool edited[2];

SmsColour *sms_palette_edit(SmsPalette palette)
{
    edited[palette] = true;
    return palettes[palette];
}

static void upload(uint8_t first, const SmsColour *colours)
{
    if (IS_GAME_GEAR) {
        vdp_command(VDP_WRITE_COLOURS | (uint8_t)(first * sizeof(SmsColour)));
        sms_vdp_send(sizeof palettes[0], colours);
        return;
    }
    vdp_command(VDP_WRITE_COLOURS | first);
    uint8_t count = SMS_PALETTE_COLOURS;
    do
        PORT_VDP_DATA = *colours++;
    while (--count);
}

void sms_palettes_upload(void)
{
    if (edited[SMS_BACKGROUND_PALETTE])
        upload(0, palettes[SMS_BACKGROUND_PALETTE]);
    if (edited[SMS_SPRITE_PALETTE])
        upload(SMS_PALETTE_COLOURS, palettes[SMS_SPRITE_PALETTE]);
    edited[SMS_BACKGROUND_PALETTE] = false;
    edited[SMS_SPRITE_PALETTE] = false;
}
