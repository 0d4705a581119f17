#include "screens.h"

enum { DARKEST = 256, FADING_STEP = 16 };

static int age;
static bool is_resetting;

static void begin_reset(void)
{
    is_resetting = true;
}

void screen_set_resettable(bool resettable)
{
    is_resetting = false;
    dn_input_on_reset_chord(resettable ? begin_reset : NULL);
}

bool screen_is_resetting(void)
{
    return is_resetting;
}

int screen_age(void)
{
    return age;
}

/*
 * The steps come after the drawing, so the picture is a frame behind the pads. In return the slave
 * has the frame to draw while the master takes them.
 */
void screen_run(bool (*step)(void), void (*draw)(DnFrame *frame, bool running))
{
    bool running = true;
    age = 0;
    for (int dark = DARKEST; running || dark < DARKEST;) {
        DnFrame *frame = dn_frame_begin();
        ui_begin(frame);
        draw(frame, running);
        dn_frame_start_drawing(frame);
        while (dn_frame_tick(frame)) {
            age++;
            running = running && !is_resetting && step();
            dark = dn_clamp(dark + (running ? -FADING_STEP : FADING_STEP), 0, DARKEST);
        }
        stage.blend = dn_frame_blend(frame);
        int offset = -dn_min(dark, DARKEST - 1);
        dn_vdp2_set_colour_offset(offset, offset, offset);
        dn_frame_end(frame);
    }
}
