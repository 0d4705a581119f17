/* A small disc for the tests of this folder, in a folder of its own. */
#pragma once

#include "disc/disc.h"

enum { SAMPLE_PROGRAM_SIZE = 5000, SAMPLE_MUSIC_SIZE = 400 * 2352 + 100 };

/* Bytes that differ for each seed. */
GBytes *sample_bytes(gsize size, guint32 seed);

/* Has 0.BIN, ZEBRA.DAT, APPLE.DAT and EMPTY, in that order, and tracks of 401 and 300 sectors.
 * Returns the path of NAME/game.cue. */
char *sample_disc_write(const char *name, GBytes *boot_code);

/* The path of `name` beside `path`. */
char *sample_beside(const char *path, const char *name);
