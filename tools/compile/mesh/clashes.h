/* Where a shape's quads cover one another, as seen from all round. */
#pragma once

#include "compile/mesh/figure.h"

/* One line of sight that meets quads[0], and then quads[1] behind it. */
typedef struct Clash {
    guint quads[2];
    Vec3 points[2];
    Vec3 direction;
    float weight; /* The share of the picture that is wrong if they are drawn in the wrong order. */
} Clash;

GArray *clashes_find(const Figure *figure, const GArray *quads);
