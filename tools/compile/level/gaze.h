/* Turns a moving camera towards the good views. */
#pragma once

#include "compile/level/source.h"

/*
 * Sets the yaw and pitch of each Pose in a closed path, TOUR_KEYS_PER_SECOND to a second. Returns
 * the index of the one with the best view.
 */
guint gaze_plan(const LevelSource *source, GArray *keys);

/* The shorter way from one angle to another, in radians. */
static inline float angle_between(float from, float to)
{
    return remainderf(to - from, 2 * (float)G_PI);
}
