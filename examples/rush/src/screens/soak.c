/*
 * Built with -D RUSH_SOAK, the game goes round its screens for ever, for a test to press buttons
 * at random. Some levels are joined along their recorded runs, so that every part gets played.
 */
#include "screens.h"

#include <stdlib.h>

enum { LONGEST_RUN = STEPS(105) };

static size_t free_memory(void)
{
    return dn_arena_available(dn_arena_scene(DN_RAM_HIGH)) +
           dn_arena_available(dn_arena_scene(DN_RAM_LOW));
}

static void play_from_anywhere(int level, Mode mode)
{
    stage_start_replay(level, mode);
    int steps = rand() % 3 ? 0 : rand() % LONGEST_RUN;
    for (; steps > 0 && !stage.game.ending; steps--) {
        dn_input_step();
        stage_step();
    }
    dn_replay_stop();
    stage.game.lives = 1 + rand() % FIRST_LIVES;
    Ending ending = play_run();
    if (ending == ENDING_CLEARED)
        results_run(level == LEVELS - 1);
    else if (ending == ENDING_LOST)
        game_over_run();
    dn_log("played %d %d %d %u", level + 1, mode, ending, (unsigned)free_memory());
}

void soak_run(void)
{
    for (;;) {
        screen_set_resettable(true);
        play_from_anywhere(rand() % LEVELS, rand() % (MODE_RACE + 1));
        stage_start(stage.number, MODE_ALONE, FIRST_LIVES);
        screen_set_resettable(true);
        if (title_run() == CHOICE_OPTIONS || rand() % 4 == 0)
            options_run();
    }
}
