#include "update.h"
#include "vdp.h"

static SpriteList lists[2];
static SpriteList *shown = &lists[1];
SpriteList *sms_sprite_list = &lists[0];

void sms_sprites_swap(void)
{
    SpriteList *filled = sms_sprite_list;
    sms_sprite_list = shown;
    shown->count = 0;
    shown = filled;

    uint8_t count = filled->count;
    if (count < SMS_SPRITES)
        filled->y[count++] = SMS_SPRITE_LIST_END;
    vdp_command(VDP_WRITE_VRAM | SMS_SPRITE_Y_ADDRESS);
    sms_vdp_send(count, filled->y);
}

void sms_sprites_upload(uint8_t eye)
{
    uint8_t size = 2 * shown->count;
    if (size == 0)
        return;
    vdp_command(VDP_WRITE_VRAM | SMS_SPRITE_X_ADDRESS);
    sms_vdp_send(size,
                 eye == EYE_LEFT ? shown->x_and_tile[EYE_LEFT] : shown->x_and_tile[EYE_RIGHT]);
}
