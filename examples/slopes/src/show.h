/* What the player sees and hears of a zone. */
#pragma once

#include "play.h"

#include <dn/dn.h>

#define GOLD DN_RGB(31, 27, 6)
#define SKY DN_RGB(16, 29, 31)
#define WHITE DN_RGB(31, 31, 31)
#define NIGHT DN_RGB(3, 2, 8)

typedef struct Follower {
    DnVec2 centre, last_centre;
    DnFixed lead, drop; /* Pixels that it looks ahead, and down. */
} Follower;

Follower follower_make(const Play *play);
void follower_step(Follower *follower, const Play *play);
DnCamera2 follower_camera(const Follower *follower, const Play *play, DnFixed blend);

void draw_world(DnFrame *frame, const Play *play, DnCamera2 camera, DnFixed blend);
void draw_panel(DnFrame *frame, const Play *play);
void sound_cues(const Play *play);

typedef enum Lettering { SMALL = ASSET_SMALL, LARGE = ASSET_LARGE } Lettering;

void write_text(DnCanvas *canvas, Lettering lettering, DnAlign align, uint16_t colour, int x, int y,
                const char *text);

/* With at least `digits` digits. */
void write_number(DnCanvas *canvas, Lettering lettering, DnAlign align, uint16_t colour, int x,
                  int y, int number, int digits);

void write_controls(DnCanvas *canvas, int x, int y);

/* Pixels that something sliding in has yet to go, `steps` after it started. */
int slide(int steps);
