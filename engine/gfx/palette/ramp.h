/* A value that moves to a goal at an even pace. */
#pragma once

#include <dn/fixed.h>
#include <stdbool.h>

typedef struct DnRamp {
    DnFixed value, goal;
    DnFixed left; /* Seconds. */
} DnRamp;

static inline void dn_ramp_aim(DnRamp *ramp, DnFixed goal, DnFixed seconds)
{
    ramp->goal = goal;
    ramp->left = seconds;
}

static inline bool dn_ramp_is_moving(const DnRamp *ramp)
{
    return ramp->value != ramp->goal;
}

static inline void dn_ramp_step(DnRamp *ramp, DnFixed seconds)
{
    /* The margin absorbs the rounding of a frame's length, so that a second takes 60 frames. */
    if (ramp->left <= seconds + seconds / 8) {
        *ramp = (DnRamp){ ramp->goal, ramp->goal, 0 };
        return;
    }
    ramp->value += dn_mul_div(ramp->goal - ramp->value, seconds, ramp->left);
    ramp->left -= seconds;
}
