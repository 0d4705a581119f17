/* The level that is loaded and the game in it, which every screen has behind it. */
#pragma once

#include "show/show.h"

enum { LEVELS = 3 };

typedef struct Options {
    uint8_t frame_rate; /* A DnFrameRate, for one player. */
    uint8_t fisheye;
    uint8_t view;  /* A DnLevelStyle; or, after them, the timing bars. */
    uint8_t level; /* Where a game begins. */
} Options;

typedef struct Stage {
    int number; /* From 0. */
    DnLevel *level;
    Game game;
    Sight sight;
    DnFixed blend; /* Between the game's last two steps: what the next frame shows. */
} Stage;

extern Options options;
extern Stage stage;

const char *level_title(int number);

/* Loads a level, behind its card or behind whatever is on the screen. */
void stage_load(int number, bool shows_card);

/* Starts a game in a level, which it loads unless it is there already. */
void stage_start(int number, Mode mode, int lives);

/* The same, with the pads on a recorded run: of one player, or of a race. */
void stage_start_replay(int number, Mode mode);

void stage_apply_options(void);
void stage_play_music(void);

/* One step of the game, by dn_pad(). */
void stage_step(void);

/* Each player's view and HUD. Unless it is `running`, nothing moves. */
void stage_draw(DnFrame *frame, bool running);

/* The first hero from the front, as the camera drifts; it stands `aside` of the screen's middle. */
void stage_draw_portrait(DnFrame *frame, DnAngle aside);
