#include "records.h"
#include "screens/screens.h"

/* From the chosen level to the last, unless the players give up or run out of lives. */
static void play_through(Mode mode)
{
    int lives = FIRST_LIVES;
    for (int level = options.level; level < LEVELS && !screen_is_resetting();) {
        stage_start(level, mode, lives);
        Ending ending = play_run();
        lives = stage.game.lives;
        if (ending == ENDING_CLEARED)
            results_run(++level == LEVELS);
        else if (ending == ENDING_LOST && game_over_run())
            lives = FIRST_LIVES;
        else if (ending != ENDING_RESTART)
            break;
    }
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .ticks_per_second = STEPS_A_SECOND }));
    ui_init();
    show_init();
#ifdef RUSH_TRIAL
    return trial_run();
#endif
    records_load();
#ifdef RUSH_SOAK
    soak_run();
#endif
    for (int backdrop = 0;; backdrop = stage.number) {
        screen_set_resettable(false);
        stage_start(backdrop, MODE_ALONE, FIRST_LIVES);
        Choice choice = title_run();
        screen_set_resettable(true);
        if (choice == CHOICE_DEMO)
            demo_run();
        else if (choice == CHOICE_OPTIONS)
            options_run();
        else
            play_through((Mode)choice);
    }
}
