/* Text, icons, plates and menus. Positions are pixels of the screen. */
#pragma once

#include <dn/dn.h>
#include <dn/font.h>

#define UI_CENTRE (DN_SCREEN_WIDTH / 2)

/* Colours for the small font, which is white. */
#define UI_WHITE 0
#define UI_GOLD DN_RGB(31, 27, 8)
#define UI_SKY DN_RGB(17, 26, 31)

/* The first four are the Items. */
typedef enum Icon { ICON_RELIC = 4, ICON_NO_RELIC, ICON_SIGHT } Icon;

typedef enum Plate { PLATE_NAVY, PLATE_ORANGE, PLATE_PINK, PLATE_AQUA, PLATE_GOLD } Plate;

void ui_init(void);
void ui_begin(DnFrame *frame);

void ui_small(int x, int y, DnAlign align, uint16_t colour, const char *text);
void ui_large(int x, int y, DnAlign align, const char *text);

/* The large font, scaled about the middle of the text. */
void ui_banner(int x, int y, DnFixed scale, const char *text);

/* By their middles. */
void ui_icon(int x, int y, int icon, const DnSpriteStyle *style);
void ui_logo(int x, int y);

/* A shaded bar that leans as the letters do, or an upright one if it is tall. */
void ui_plate(int x, int y, int width, int height, Plate plate);

/* A plate with a rim. */
void ui_panel(int x, int y, int width, int height);

/* One line that says what the buttons do. */
void ui_footer(const char *text);

typedef struct Digits {
    char text[8];
} Digits;

/* Up to 999, and as 1'05"30. */
Digits ui_number(int number);
Digits ui_time(int steps);

/* The buttons that either player has just pressed; a stick counts as the pad's directions. */
uint16_t ui_pressed(void);

#define UI_CONFIRM (DN_BUTTON_A | DN_BUTTON_C | DN_BUTTON_START)

typedef struct Menu {
    const char *const *rows;
    int count, chosen;
} Menu;

/* Moves the choice by `pressed`. True if that confirms it. */
bool menu_step(Menu *menu, uint16_t pressed);

/* In a panel of that width, from that corner. */
void menu_draw(const Menu *menu, int x, int y, int width);
int menu_row_y(int y, int row);
