/* A level being played, and its pause menu. */
#include "screens.h"

enum { ROW_RESUME, ROW_RESTART, ROW_QUIT };

static const char *const rows[] = { "Resume", "Restart level", "Quit to title" };
static Menu menu = { rows, sizeof rows / sizeof *rows, 0 };
static bool is_paused;

static void set_paused(bool paused)
{
    is_paused = paused;
    menu.chosen = ROW_RESUME;
    dn_music_pause(paused);
}

static bool wants_pause(uint16_t pressed)
{
    return (pressed & DN_BUTTON_START) || dn_pad(DN_PORT_1)->unplugged ||
           (stage.game.hero_count > 1 && dn_pad(DN_PORT_2)->unplugged);
}

static bool step_play(void)
{
    uint16_t pressed = ui_pressed();
    if (is_paused) {
        if (!menu_step(&menu, pressed))
            return true;
        if (menu.chosen != ROW_RESUME)
            return false;
        set_paused(false);
        /* The press that resumed is not to be a jump. */
        for (int i = 0; i < stage.game.hero_count; i++)
            hero_ignore_jump(&stage.game.heroes[i]);
    } else if (wants_pause(pressed)) {
        set_paused(true);
    } else {
        stage_step();
    }
    return stage.game.outcome == OUTCOME_OPEN;
}

static void draw_play(DnFrame *frame, bool running)
{
    stage_draw(frame, running && !is_paused);
    if (is_paused) {
        ui_panel(UI_CENTRE - 58, 54, 116, 36);
        ui_large(UI_CENTRE, 63, DN_ALIGN_CENTRE, "Paused");
        menu_draw(&menu, UI_CENTRE - 58, 92, 116);
    }
}

Ending play_run(void)
{
    set_paused(false);
    stage_play_music();
    screen_run(step_play, draw_play);
    dn_music_stop(0);
    dn_music_pause(false);
    if (stage.game.outcome != OUTCOME_OPEN)
        return stage.game.outcome == OUTCOME_CLEARED ? ENDING_CLEARED : ENDING_LOST;
    return is_paused && menu.chosen == ROW_RESTART ? ENDING_RESTART : ENDING_QUIT;
}
