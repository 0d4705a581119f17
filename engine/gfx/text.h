/* For the frame loop. */
#pragma once

#include <dn/frame.h>

/* Finds the text a layer, or else draws it with sprites. Weak: not every game has text. */
void dn_text_end_frame(DnFrame *frame) __attribute__((weak));
