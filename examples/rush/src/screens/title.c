#include "screens.h"

#include "assets.h"

enum { IDLE_STEPS = STEPS(3), IDLE_STEPS_IN_MENU = STEPS(20), LOGO_STEPS = 20 };

#define CONTROLS "A jump, then dash   B boost   L R camera"

static const char *const rows[] = { [MODE_ALONE] = "1 player",
                                    [MODE_TOGETHER] = "2 players together",
                                    [MODE_RACE] = "2 players racing",
                                    [CHOICE_OPTIONS] = "Options" };
static Menu menu = { rows, sizeof rows / sizeof *rows, 0 };
static bool shows_menu;
static int idle_steps;

static bool is_idle(void)
{
    return idle_steps >= (shows_menu ? IDLE_STEPS_IN_MENU : IDLE_STEPS);
}

static bool step_title(void)
{
    /* The hero comes to rest, but the countdown never ends. */
    if (stage.game.step < COUNT_STEPS)
        stage_step();
    uint16_t pressed = ui_pressed();
    idle_steps = pressed ? 0 : idle_steps + 1;
    if (shows_menu)
        return !menu_step(&menu, pressed) && !is_idle();
    if (pressed & UI_CONFIRM) {
        dn_sound_play(ASSET_SFX_SELECT, NULL, NULL);
        shows_menu = true;
    }
    return !is_idle();
}

static void draw_title(DnFrame *frame, bool running)
{
    (void)running;
    stage_draw_portrait(frame, DN_DEGREES(18));
    int late = dn_max(LOGO_STEPS - screen_age(), 0);
    ui_logo(UI_CENTRE - late * late, 54);
    if (shows_menu)
        menu_draw(&menu, 24, 118, 148);
    else if (screen_age() % STEPS(0.8) < STEPS(0.55))
        ui_large(104, 160, DN_ALIGN_CENTRE, "Press start");
    ui_footer(CONTROLS);
}

Choice title_run(void)
{
    DN_CHECK(dn_music_play(ASSET_TITLE_MUSIC, &(DnMusicDesc){ .loop = true }));
    idle_steps = 0;
    screen_run(step_title, draw_title);
    if (!is_idle())
        return menu.chosen;
    shows_menu = false;
    return CHOICE_DEMO;
}

static bool step_demo(void)
{
    stage_step();
    shows_menu = ui_pressed();
    return !shows_menu && stage.game.outcome == OUTCOME_OPEN && dn_replay_active();
}

static void draw_demo(DnFrame *frame, bool running)
{
    stage_draw(frame, running);
    if (screen_age() < STEPS(6))
        ui_small(UI_CENTRE, 180, DN_ALIGN_CENTRE, UI_WHITE, CONTROLS);
    else if (screen_age() % STEPS(1) < STEPS(0.6))
        ui_small(UI_CENTRE, 200, DN_ALIGN_CENTRE, UI_WHITE, "Press start");
}

void demo_run(void)
{
    stage_start_replay(stage.number, MODE_ALONE);
    stage_play_music();
    screen_run(step_demo, draw_demo);
    dn_replay_stop();
    if (!shows_menu)
        stage_start((stage.number + 1) % LEVELS, MODE_ALONE, FIRST_LIVES);
}
