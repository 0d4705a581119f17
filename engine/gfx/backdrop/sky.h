#pragma once

#include <stdint.h>

/* What the distance fades into in this frame: the sky's horizon, or else the back colour. */
uint16_t dn_haze_colour(void);
