/* Each screen runs until the player leaves it. */
#pragma once

#include "../stage.h"
#include "ui.h"

/* Fades in, calls `step` in each step until that gives false, and fades out. `draw` is told
 * whether the steps are still being taken. */
void screen_run(bool (*step)(void), void (*draw)(DnFrame *frame, bool running));

/* Steps since the screen began. */
int screen_age(void);

/* A+B+C+Start ends every screen up to the title, and from there leaves the game. */
void screen_set_resettable(bool resettable);
bool screen_is_resetting(void);

void loading_run(DnSceneId scene, int level);

/* The first three are the Modes. */
typedef enum Choice { CHOICE_OPTIONS = MODE_RACE + 1, CHOICE_DEMO } Choice;

Choice title_run(void);

/* Unless it is interrupted, it leaves the next level loaded. */
void demo_run(void);

void options_run(void);

typedef enum Ending { ENDING_CLEARED, ENDING_LOST, ENDING_RESTART, ENDING_QUIT } Ending;

Ending play_run(void);
void results_run(bool is_last);

/* Whether to try the level again. */
bool game_over_run(void);

void hud_draw(const DnView *view, const Game *game, int player);

/* For benchmarks and tests: see their files. */
int trial_run(void);
void soak_run(void);
