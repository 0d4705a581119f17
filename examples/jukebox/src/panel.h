/* The menu's boxes, as raw VDP1 commands over the view. */
#pragma once

#include <dn/dn.h>

void panel_draw(DnFrame *frame, DnViewport box);
void panel_draw_highlight(DnFrame *frame, DnViewport box);

/* `filled` is 0 to DN_FIXED_ONE. */
void panel_draw_gauge(DnFrame *frame, DnViewport box, DnFixed filled);
