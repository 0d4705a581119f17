#include "screens.h"

#include "assets.h"

enum { DROPPING_STEPS = 30 };

static const char *const rows[] = { "Try again", "Quit to title" };
static Menu menu = { rows, sizeof rows / sizeof *rows, 0 };

static bool step_game_over(void)
{
    uint16_t pressed = ui_pressed();
    return screen_age() < DROPPING_STEPS || !menu_step(&menu, pressed);
}

static void draw_game_over(DnFrame *frame, bool running)
{
    (void)frame, (void)running;
    int late = dn_max(DROPPING_STEPS - screen_age(), 0);
    dn_vdp2_set_back_gradient(DN_RGB(2, 1, 7), DN_RGB(14, 2, 6));
    ui_plate(-8, 60, DN_SCREEN_WIDTH + 8, 48, PLATE_NAVY);
    ui_banner(UI_CENTRE, 84 - late * late / 6, DN_FIX(2), "Game over");
    if (!late)
        menu_draw(&menu, UI_CENTRE - 58, 136, 116);
}

bool game_over_run(void)
{
    menu.chosen = 0;
    DN_CHECK(dn_music_play(ASSET_OVER_MUSIC, NULL));
    screen_run(step_game_over, draw_game_over);
    return menu.chosen == 0;
}
