/* A closed camera path through a level's main spaces, at a player's eye height. */
#pragma once

#include "compile/level/source.h"

#define TOUR_KEYS_PER_SECOND 4
#define TOUR_MIN_SECONDS 30
#define TOUR_MAX_SECONDS 60

/*
 * Returns Pose keys, TOUR_KEYS_PER_SECOND to a second, close enough to interpolate straight (yaw
 * the shorter way round). The first follows the last, and is the best place to start.
 */
GArray *tour_plan(const LevelSource *source);

/* The camera at any time from 0 on. */
Pose tour_pose(const GArray *keys, float seconds);
