/* Loads the V-blank as fully as the runtime allows, and keeps what it saw for the test to read. */
#include <sms/sms.h>

#include "assets.h"

uint8_t texts_taken, pressed[2];

int main(void)
{
    for (;;) {
        /* Over each corner, and far away. */
        sms_sprite_draw(ASSET_STAR, 0, 0);
        sms_sprite_draw(ASSET_STAR, SMS_WIDTH, SMS_HEIGHT);
        sms_sprite_draw(ASSET_STAR, 300, 20);
        sms_sprite_draw(ASSET_STAR, 20, -300);
        for (uint8_t i = 0; i < 20; i++)
            sms_sprite_draw(ASSET_STAR, 40 + 4 * i, 24 + 4 * i);

        uint8_t taken = 0;
        for (uint8_t row = 0; row < 10; row++)
            taken += sms_text(SMS_COLUMNS - 16, row, "Cut at the edge~ of the screen");
        texts_taken = taken;
        sms_palette_edit(SMS_BACKGROUND_PALETTE)[0] = SMS_RGB(0, 5, 10);
        sms_palette_edit(SMS_SPRITE_PALETTE)[0] = SMS_RGB(15, 0, 0);
        sms_frame_end();
        pressed[0] |= sms_pads[0].pressed;
        pressed[1] |= sms_pads[1].pressed;
    }
}
