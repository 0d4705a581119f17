/* A compiled map. */
#pragma once

#include "format/scene.h"

#define DN_MAP_MAGIC DN_MAGIC('D', 'M', 'A', 'P')
#define DN_MAP_VERSION 1

enum {
    DN_MAP_MAX_LAYERS = 4,
    DN_MAP_MAX_SIDE = 32000, /* Pixels: a screen more still fits 16.16. */
    DN_MAP_LAYER_CYCLES = 4,
    DN_MAP_CYCLE_COLOURS = 32,
};
