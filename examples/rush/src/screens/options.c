#include "../records.h"
#include "screens.h"

#include "assets.h"

enum { ROW_LEVEL, ROW_RATE, ROW_LENS, ROW_VIEW, ROW_BACK };
enum { LEFT = 40, WIDTH = 240, MENU_Y = 44, RECORDS_Y = 140 };

static const char *const rows[] = { "First level", "Frame rate", "Fisheye", "Debug view", "Back" };
static Menu menu = { rows, sizeof rows / sizeof *rows, 0 };

static const struct {
    uint8_t *value;
    int first, count;
} settings[ROW_BACK] = {
    [ROW_LEVEL] = { &options.level, 0, LEVELS },
    [ROW_RATE] = { &options.frame_rate, DN_60_FPS, 3 },
    [ROW_LENS] = { &options.fisheye, 0, 2 },
    [ROW_VIEW] = { &options.view, 0, DN_LEVEL_STYLE_COUNT + 1 },
};

static const char *value_text(int row)
{
    static const char *const rates[][3] = { { "60 fps", "30 fps", "20 fps" },
                                            { "50 fps", "25 fps", "17 fps" } };
    static const char *const views[] = { "Off",        "Wireframe", "Sprites",
                                         "Untextured", "Overdraw",  "Timing bars" };
    switch (row) {
    case ROW_LEVEL:
        return level_title(options.level);
    case ROW_RATE:
        return rates[dn_fields_per_second() != 60][options.frame_rate - DN_60_FPS];
    case ROW_LENS:
        return options.fisheye ? "On" : "Off";
    default:
        return views[options.view];
    }
}

static bool step_options(void)
{
    uint16_t pressed = ui_pressed();
    bool confirmed = menu_step(&menu, pressed);
    if ((pressed & (DN_BUTTON_B | DN_BUTTON_START)) || (confirmed && menu.chosen == ROW_BACK))
        return false;
    if (menu.chosen != ROW_BACK && (confirmed || (pressed & (DN_BUTTON_LEFT | DN_BUTTON_RIGHT)))) {
        uint8_t *value = settings[menu.chosen].value;
        int first = settings[menu.chosen].first, count = settings[menu.chosen].count;
        *value = first + (*value - first + (pressed & DN_BUTTON_LEFT ? count - 1 : 1)) % count;
        dn_sound_play(ASSET_SFX_MOVE, NULL, NULL);
        stage_apply_options();
    }
    return true;
}

static void draw_records(void)
{
    ui_panel(LEFT, RECORDS_Y, WIDTH, 54);
    for (int level = 0; level < LEVELS; level++) {
        const Record *record = &records[level];
        int y = RECORDS_Y + 5 + 16 * level;
        ui_small(LEFT + 8, y, DN_ALIGN_LEFT, UI_SKY, level_title(level));
        ui_small(LEFT + 176, y, DN_ALIGN_RIGHT, UI_GOLD,
                 record->time ? ui_time(record->time).text : "-'--\"--");
        for (int i = 0; i < RELICS_A_LEVEL; i++)
            ui_icon(LEFT + 192 + 17 * i, y + 5, i < record->relics ? ICON_RELIC : ICON_NO_RELIC,
                    NULL);
    }
}

static void draw_options(DnFrame *frame, bool running)
{
    (void)running;
    stage_draw_portrait(frame, DN_DEGREES(50));
    ui_large(UI_CENTRE, 16, DN_ALIGN_CENTRE, "Options");
    menu_draw(&menu, LEFT, MENU_Y, WIDTH);
    for (int row = 0; row < ROW_BACK; row++)
        ui_small(LEFT + WIDTH - 8, menu_row_y(MENU_Y, row), DN_ALIGN_RIGHT,
                 row == menu.chosen ? UI_WHITE : UI_GOLD, value_text(row));
    draw_records();
    ui_footer("Left, right change   B back");
}

void options_run(void)
{
    menu.chosen = 0;
    screen_run(step_options, draw_options);
}
