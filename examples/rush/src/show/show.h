/* How a Game looks and sounds. Nothing here changes the rules' state, but for taking its cues. */
#pragma once

#include "../things/thing.h"

#include <dn/dn.h>

/* Finds what every level shares. Call it once. */
void show_init(void);

/* For a game that has just started. It takes from the scene arena. */
void show_start(const Game *game);

/* Takes the cues, and moves animations and particles on. */
void show_advance(Game *game, DnFixed seconds);

typedef struct Sight {
    DnFixed distance; /* Metres. */
    bool fisheye;
} Sight;

/* The player's part of the screen, and its camera as it follows the hero. */
DnCamera show_camera(const Game *game, int player, Sight sight, DnFixed blend);

/* Lights the level for this frame. Call it before the first view. */
void show_lamps(const Game *game, DnLevel *level);

DnView *show_level(DnFrame *frame, DnLevel *level, const DnCamera *camera);

/* Draws the heroes and all else that moves, as `player` sees them. */
void show_things(DnView *view, const Game *game, int player, DnFixed blend);

/* ---- Its parts ---- */

/* Seconds of animation, which wrap. */
extern uint32_t show_time;

typedef struct Picture {
    const DnTexture *frames;
    int count;
} Picture;

Picture picture_find(DnAssetId asset);
const DnTexture *picture_frame(Picture picture, int frames_a_second);

void looks_init(void);
void looks_advance(DnFixed seconds);
void looks_draw_gems(DnView *view, const Game *game, int player);

void figures_start(const Game *game);
void figure_advance(const Hero *hero, const Game *game, DnFixed seconds);
void figure_draw(DnView *view, const Hero *hero, DnFixed blend);

void effects_start(void);
void effects_cue(const Cue *cue, const Game *game);
void effects_trail(const Hero *hero, DnFixed seconds);
void effects_advance(DnFixed seconds);
void effects_draw(DnView *view);

void noises_cue(const Cue *cue, const Game *game);
