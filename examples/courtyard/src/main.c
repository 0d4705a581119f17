/* A castle in the sea. It shows itself round until a button is pressed; then the pad flies. */
#include "assets.h"

#include <dn/dn.h>
#include <dn/fly.h>

static void show_caption(bool touring)
{
    dn_text_clear();
    if (touring) {
        dn_text_put(2, 24, DN_TEXT_YELLOW, "COURTYARD");
        dn_text_put(2, 25, DN_TEXT_WHITE, "Press any button to fly");
    } else {
        dn_text_put(DN_TEXT_CENTRE, 24, DN_TEXT_WHITE, DN_FLY_HELP "\nSTART tour");
    }
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = DN_30_FPS }));

    DnLevel *level;
    DN_CHECK(dn_level_open(ASSET_COURTYARD, &level));
    dn_level_settings(level)->least_distance = DN_FIX(70); /* The whole castle. */

    DnCamera camera = dn_level_start(level);
    DnFixed seconds = 0;
    bool touring = true;
    show_caption(touring);

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        const DnPad *pad = dn_pad(DN_PORT_1);
        while (dn_frame_tick(frame)) {
            if (pad->pressed & (touring ? DN_BUTTON_ANY : DN_BUTTON_START)) {
                touring = !touring;
                show_caption(touring);
            }
        }
        if (touring) {
            seconds = (seconds + dn_frame_seconds(frame)) % dn_level_tour_seconds(level);
            camera = dn_level_tour(level, seconds);
        } else {
            dn_camera_fly(&camera, pad, dn_frame_seconds(frame));
        }
        dn_level_draw(frame, level, &camera);
        dn_frame_end(frame);
    }
}
