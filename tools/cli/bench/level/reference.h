/* A ray-traced picture of a level's source mesh, in the light that the compiler bakes. */
#pragma once

#include "cli/bench/level/camera.h"
#include "compile/level/light.h"

typedef struct TracedPixel {
    Vec3 point;
    float depth; /* Along the view; INFINITY where there is nothing. */
    Colour colour;
    bool is_solid;  /* Neither a cut-out nor translucent. */
    bool is_ground; /* Part of the ground plane, which VDP2 may draw. */
} TracedPixel;

/* Returns SCREEN_PIXELS of them, row by row; free with g_free(). */
TracedPixel *reference_trace(const LevelSource *source, const Lighting *lighting,
                             const Camera *camera);
