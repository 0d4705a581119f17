/* The pages of the menu. Any pad in any port works it. */
#pragma once

#include "jukebox.h"

typedef struct Menu {
    int page, row;
} Menu;

void menu_step(Menu *menu, Jukebox *jukebox, uint16_t pressed);

/* `shown` is how far it has slid in: 0 to DN_FIXED_ONE. */
void menu_draw(DnFrame *frame, const Menu *menu, const Jukebox *jukebox, DnFixed shown);
