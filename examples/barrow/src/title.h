/* The title screen, on which a hero is chosen. It needs the first level's scene. */
#pragma once

#include "game.h"

#define TITLE_VIEW ((DnCamera2){ DN_VEC2(0, 218) })

typedef struct Title {
    DnSequencer looks[CHARACTER_COUNT];
    int choice;
    DnFixed time;
} Title;

void title_open(Title *title);
void title_step(Title *title, const DnPad *pad);
void title_draw(const Title *title, const Stage *stage, DnFrame *frame, DnCanvas *words);
