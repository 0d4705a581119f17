/* A level's finest quads. */
#pragma once

#include "compile/level/quads.h"
#include "compile/level/source.h"

/*
 * Cuts the level into cells of `*size` metres, doubling that until there are at most `most` quads
 * or cutting adds few. Leaves out faces that are buried, and gives two-sided ones a back where it
 * can be seen. The result is never empty.
 */
GArray *level_cells(const LevelSource *source, guint most, float *size);
