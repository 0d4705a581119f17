/* A column of lamps for each of the sound chip's voices. */
#pragma once

#include <dn/dn.h>

/* Once a simulation step. */
void meters_step(void);

void meters_draw(DnFrame *frame);

int meters_voices_in_use(void);
