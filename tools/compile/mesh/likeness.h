/* Copies the look of a figure's surface onto a simplified shape. */
#pragma once

#include "compile/mesh/shape.h"
#include "compile/rays.h"

typedef struct Likeness {
    const Rays *rays; /* Of the figure's triangles. */
    float reach;      /* How far from a quad its source may be. */
    float lift;       /* Faces up to this far in front of that are painted on it. */
} Likeness;

/* Gives the quad the material, UV map and colours of the surface under its middle. */
void likeness_adopt(const Likeness *likeness, Quad *quad);

/* The surface under the quad, corner 0 at the top left and corner 1 at the top right. */
Image *likeness_picture(const Likeness *likeness, const Quad *quad, int width, int height);
