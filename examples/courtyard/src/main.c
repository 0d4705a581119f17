/* A castle in the sea. It shows itself round until a button is pressed; then the pad flies. */
#include "assets.h"

#include <dn/dn.h>

#define SPEED DN_FIX(0.11)   /* Metres a step. */
#define TURN DN_DEGREES(1.5) /* A step. */
#define STEEPEST DN_DEGREES(70)
#define LOWEST DN_FIX(-1) /* Above the sea. */

static int axis(const DnPad *pad, DnButton positive, DnButton negative)
{
    return !!(pad->held & positive) - !!(pad->held & negative);
}

static void fly(DnCamera *camera, const DnPad *pad)
{
    int pitch = (int16_t)camera->pitch + TURN * axis(pad, DN_BUTTON_Y, DN_BUTTON_B);
    camera->pitch = dn_clamp(pitch, -STEEPEST, STEEPEST);
    camera->yaw -= dn_fixed_mul(TURN, pad->x);

    DnMatrix pose;
    dn_matrix_from_pose(&pose, camera->position, camera->yaw, 0, 0);
    DnVec3 step = { SPEED * axis(pad, DN_BUTTON_R, DN_BUTTON_L),
                    SPEED * axis(pad, DN_BUTTON_X, DN_BUTTON_A), -dn_fixed_mul(SPEED, pad->y) };
    camera->position = dn_matrix_point(&pose, step);
    camera->position.y = dn_max(camera->position.y, LOWEST);
}

static void show_caption(bool touring)
{
    dn_text_clear();
    if (touring) {
        dn_text_put(2, 24, DN_TEXT_YELLOW, "COURTYARD");
        dn_text_put(2, 25, DN_TEXT_WHITE, "Press any button to fly");
    } else {
        dn_text_put(DN_TEXT_CENTRE, 25, DN_TEXT_WHITE,
                    DN_TEXT_UP DN_TEXT_DOWN "fly " DN_TEXT_LEFT DN_TEXT_RIGHT "turn  L/R slide\n"
                                            "X/A rise  Y/B look  START tour");
    }
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = DN_30_FPS }));

    DnLevel *level;
    DN_CHECK(dn_level_open(ASSET_COURTYARD, &level));

    DnCamera camera = dn_level_start(level);
    DnFixed seconds = 0;
    bool touring = true;
    show_caption(touring);

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            const DnPad *pad = dn_pad(DN_PORT_1);
            if (pad->pressed & (touring ? DN_BUTTON_ANY : DN_BUTTON_START)) {
                touring = !touring;
                show_caption(touring);
            }
            if (!touring)
                fly(&camera, pad);
        }
        if (touring) {
            seconds = (seconds + dn_frame_seconds(frame)) % dn_level_tour_seconds(level);
            camera = dn_level_tour(level, seconds);
        }
        dn_level_draw(frame, level, &camera);
        dn_frame_end(frame);
    }
}
