/* The jukebox in 3D, before an arc of pipes: one for each voice of the sound chip. */
#pragma once

#include "jukebox.h"

void stage_load(void);

/* `menu_open` moves the camera aside. */
void stage_step(bool menu_open);

void stage_draw(DnFrame *frame, const Jukebox *jukebox);

/* How far the camera has made room for the menu: 0 to DN_FIXED_ONE. */
DnFixed stage_aside(void);

int stage_voices_in_use(void);
