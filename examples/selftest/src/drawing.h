#pragma once

#include <dn/dn.h>

DnCommand *draw_box(DnFrame *frame, DnLayer layer, DnViewport box, uint16_t colour);
