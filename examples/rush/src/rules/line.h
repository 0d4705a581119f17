/* The racing line. It leads the camera, holds heroes in loops, and says who is ahead. */
#pragma once

#include <dn/path.h>

typedef struct Line {
    DnPath path;
    bool *is_guided; /* For each point: whether a loop or a wall is near it. */
} Line;

DnResult line_load(Line *line, const DnLevel *level, DnArena *arena);

/* A mark is the number of the nearest point. This moves one on; `step` varies where it looks. */
int line_follow(const Line *line, int mark, DnVec3 position, int step);

/* The nearest point of all. */
int line_find(const Line *line, DnVec3 position);

/* Metres from the start. */
DnFixed line_progress(const Line *line, int mark, DnVec3 position);

/* The place `progress` metres from the start, which is not far from `mark`. */
DnVec3 line_place(const Line *line, int mark, DnFixed progress);
