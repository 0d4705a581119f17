/* For the frame loop. Weak, so that a game links only the effects that it uses. */
#pragma once

#include <dn/fixed.h>

void dn_fade_end_frame(DnFixed seconds) __attribute__((weak));
void dn_palette_end_frame(DnFixed seconds) __attribute__((weak));
