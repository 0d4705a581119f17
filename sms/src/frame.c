#include <sms/sound.h>
#include <string.h>

#include "update.h"
#include "vdp.h"

static volatile bool update_is_ready;
static volatile uint8_t fields_since_update;
static uint8_t late_fields, ready_line;
static uint8_t eye = EYE_RIGHT;

void sms_start(void)
{
    STATUS.rom = sms_game.rom;
    for (uint8_t channel = 0; channel < 4; channel++)
        sms_tone(channel, 0, 0);
    sms_vdp_start();
    sms_vdp_send_tiles(SMS_TILES - sms_game.tile_count, sms_game.tiles, sms_game.tile_count);
    memset(sms_palette_edit(SMS_BACKGROUND_PALETTE), 0, SMS_PALETTE_COLOURS * sizeof(SmsColour));
    memcpy(sms_palette_edit(SMS_SPRITE_PALETTE), sms_game.sprite_palette,
           SMS_PALETTE_COLOURS * sizeof(SmsColour));
}

static void show_update(void)
{
    STATUS.updates++;
    STATUS.sprites = sms_sprite_list->count;
    STATUS.late_fields = late_fields;
    STATUS.ready_line = ready_line;
    sms_sprites_swap();
    sms_sprites_upload(EYE_LEFT);
    sms_text_upload();
    sms_palettes_upload();
    if (!sms_vdp_is_on)
        sms_vdp_switch_on();
    fields_since_update = 0;
    update_is_ready = false;
}

/* An update starts with the left eye, so that both eyes always see the same moment. */
void sms_interrupt(void)
{
    (void)PORT_VDP_CONTROL;
    fields_since_update++;
    if (HAS_GLASSES) {
        eye ^= EYE_RIGHT;
        SHUTTER = eye == EYE_LEFT ? SMS_SHUTTER_LEFT_OPEN : 0;
    }
    if (update_is_ready && (!HAS_GLASSES || eye == EYE_LEFT))
        show_update();
    else if (HAS_GLASSES)
        sms_sprites_upload(eye);
    STATUS.upload_line = PORT_LINE_COUNTER;
}

void sms_frame_end(void)
{
    INSTRUCTIONS("di");
    ready_line = PORT_LINE_COUNTER;
    late_fields = fields_since_update;
    if (!sms_vdp_is_on)
        (void)PORT_VDP_CONTROL; /* An interrupt from long ago would come in mid-screen. */
    update_is_ready = true;
    INSTRUCTIONS("ei");
    while (update_is_ready) {
    }
    sms_pads_read();
}
