/*
 * Built with -D RUSH_TRIAL, the game plays recorded runs as its demo does, for `dione bench rush`
 * and the tests, and logs how each ended.
 *
 *     RUSH_TRIAL=N        Level 1 to 3, or 0 for each in turn.
 *     RUSH_RACE=1         Two players.
 *     RUSH_FPS=N          60, 30 or 20; or 0 to draw nothing.
 *     RUSH_DISTANCE=N     Metres that must be seen, even if frames are then late.
 *     RUSH_CONSOLE=1      Shows only what a console is estimated to manage.
 *     RUSH_SKIP=N         Seconds to play at once, unseen.
 */
#include "screens.h"

#ifndef RUSH_TRIAL
#define RUSH_TRIAL 0
#endif
#ifndef RUSH_RACE
#define RUSH_RACE 0
#endif
#ifndef RUSH_FPS
#define RUSH_FPS 60
#endif
#ifndef RUSH_DISTANCE
#define RUSH_DISTANCE (RUSH_RACE ? 36 : 50)
#endif
#ifndef RUSH_CONSOLE
#define RUSH_CONSOLE 0
#endif
#ifndef RUSH_SKIP
#define RUSH_SKIP 0
#endif

static uint32_t rules_cycles;

static bool step_trial(void)
{
    uint32_t start = dn_cycles();
    stage_step();
    rules_cycles += dn_cycles() - start;
    return stage.game.outcome == OUTCOME_OPEN && dn_replay_active();
}

/* The rules' cycles and the detail are those of the frame before. */
static void draw_trial(DnFrame *frame, bool running)
{
    dn_frame_count(frame, "detail", dn_fixed_round(100 * dn_level_stats(stage.level).detail));
    dn_frame_count(frame, "rules", (int32_t)rules_cycles);
    dn_frame_count(frame, "step", running ? stage.game.step : 0);
    rules_cycles = 0;
    stage_draw(frame, running);
}

static void try_level(int level)
{
    options.frame_rate = (uint8_t)(STEPS_A_SECOND / dn_max(RUSH_FPS, 20));
    stage_load(level, false);
    stage_start_replay(level, RUSH_RACE ? MODE_RACE : MODE_ALONE);
    DnLevelSettings *settings = dn_level_settings(stage.level);
    settings->least_distance = stage.sight.distance = DN_FIX(RUSH_DISTANCE);
    settings->emulator_pace = !RUSH_CONSOLE;
    bool is_open = true;
    while (is_open && (!RUSH_FPS || stage.game.step < STEPS(RUSH_SKIP))) {
        dn_input_step();
        is_open = step_trial();
    }
    stage.game.cue_count = 0;
    if (is_open) {
        stage_play_music();
        screen_run(step_trial, draw_trial);
    }
    dn_replay_stop();
    dn_log("level %d %s: %u", level + 1,
           stage.game.outcome == OUTCOME_CLEARED ? "cleared" : "unfinished",
           (unsigned)game_hash(&stage.game));
}

int trial_run(void)
{
    for (int level = 0; level < LEVELS; level++)
        if (RUSH_TRIAL == 0 || RUSH_TRIAL == level + 1)
            try_level(level);
    return 0;
}
