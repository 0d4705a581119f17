#include "../records.h"
#include "screens.h"

enum { BAR_X = 80, BAR_Y = 150, BAR_WIDTH = 160 };

static void draw_card(int level)
{
    static const char *const tips[LEVELS] = { "Gems fill the gauge. Hold B to boost!",
                                              "Jump again in the air to dash at a target",
                                              "Three relics are hidden in every level" };
    char number[] = "Level 1";
    number[sizeof number - 2] += level;
    ui_plate(-8, 72, DN_SCREEN_WIDTH + 8, 30, PLATE_ORANGE);
    ui_small(UI_CENTRE, 58, DN_ALIGN_CENTRE, UI_SKY, number);
    ui_large(UI_CENTRE, 78, DN_ALIGN_CENTRE, level_title(level));
    if (records[level].time) {
        ui_small(UI_CENTRE - 4, 110, DN_ALIGN_RIGHT, UI_SKY, "Best");
        ui_small(UI_CENTRE + 4, 110, DN_ALIGN_LEFT, UI_GOLD, ui_time(records[level].time).text);
    }
    ui_plate(BAR_X - 2, BAR_Y - 2, BAR_WIDTH + 4, 10, PLATE_NAVY);
    ui_plate(BAR_X, BAR_Y, dn_fixed_mul(dn_scene_progress(), BAR_WIDTH), 6, PLATE_AQUA);
    ui_footer(tips[level]);
}

void loading_run(DnSceneId scene, int level)
{
    dn_music_stop(0);
    dn_frame_flush();
    dn_frame_set_rate(DN_30_FPS);
    DN_CHECK(dn_scene_begin(scene));
    DnResult result;
    while ((result = dn_scene_poll()) == DN_BUSY) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
        }
        dn_vdp2_set_back_gradient(DN_RGB(3, 6, 18), DN_RGB(10, 3, 14));
        dn_vdp2_set_colour_offset(0, 0, 0);
        ui_begin(frame);
        draw_card(level);
        dn_frame_end(frame);
    }
    DN_CHECK(result);
}
