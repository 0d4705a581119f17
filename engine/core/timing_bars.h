#pragma once

#include <dn/frame.h>

/* Adds the bars to the front layer, if they are switched on. */
void dn_timing_bars_draw(DnFrame *frame);
