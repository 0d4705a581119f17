/* The generated sky: a gradient, a layer of clouds in perspective, and haze at the horizon. */
#pragma once

#include "import/image.h"

typedef struct Weather {
    Colour zenith, haze;
    float cover; /* 0: clear; 1: overcast. */
    guint32 seed;
} Weather;

void clouds_paint(Image *panorama, const Weather *weather);
