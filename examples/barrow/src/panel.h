/* What is drawn over the world: energy, score and words. */
#pragma once

#include "game.h"

#define INK_GOLD DN_RGB(31, 26, 11)
#define INK_WHITE DN_RGB(31, 31, 31)
#define INK_DIM DN_RGB(24, 25, 31)

void panel_draw(DnCanvas *canvas, const Game *game);

/* Centred on the screen. */
void panel_say(DnCanvas *canvas, int y, uint16_t ink, const char *text);
