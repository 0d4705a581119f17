/* With -D POINTS=N, a cloud of N points that always morphs; otherwise SPRITES stars of 2 x 2. */
#include <sms/sms.h>

#include "assets.h"

#ifndef SPRITES
#define SPRITES 0
#endif

int main(void)
{
#ifdef POINTS
    static SmsShape first = { POINTS };
    static const SmsCloudDesc cloud = { &first, ASSET_BLOBS, 128, 96, 512, 280 };
    first.points = ASSET_GLOBE->points;
    sms_cloud_start(&cloud);
    bool knot = false;
    for (SmsAngle angle = 0;; angle += SMS_DEGREES(1)) {
        if (!sms_cloud_step())
            sms_cloud_morph((knot = !knot) ? ASSET_KNOT : ASSET_GLOBE);
        sms_cloud_draw(angle, angle / 2);
        sms_frame_end();
    }
#else
    for (;;) {
        for (uint8_t left = SPRITES; left > 0; left--)
            sms_sprite_draw(ASSET_STAR, 16 * left - 8, 8 * left);
        sms_frame_end();
    }
#endif
}
