/* For tests of `dione run --watch`: saves files under a running game, and looks at the result. */
#pragma once

#include "support/live.h"

typedef struct Watching {
    const char *folder, *source;
    Live live;
} Watching;

/*
 * Runs `source`, a file or game in `folder`, and returns once `script` has moved the player. The
 * script must end within 30 fields, and the picture must then stand still.
 */
Watching watching_start(const char *folder, const char *source, const char *script);

/* Lets the game show so many more frames. */
void watching_wait(const Watching *watching, int frames);

/*
 * Waits for a reload of `name`. Stops the game, and checks that it shows what a new run of the same
 * script does, which is not what it showed at first.
 */
void watching_check_reload(const Watching *watching, const char *name);

/* Saves a picture of coloured squares. Each seed gives other colours. */
void save_squares(const char *folder, const char *name, int width, int height, guint32 seed);
