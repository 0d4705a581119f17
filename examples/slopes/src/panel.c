/* The HUD, and the lettering that every screen uses. */
#include "show.h"

#include <stdio.h>

enum { SLIDE_STEPS = 24, GAUGE_X = 236, GAUGE_Y = 202, GAUGE_BORDER = 4, GAUGE_HEIGHT = 12 };
enum { GAUGE_FRAME, GAUGE_FILLING };
enum { LONGEST_SECONDS = 9 * 60 + 59 };

void write_text(DnCanvas *canvas, Lettering lettering, DnAlign align, uint16_t colour, int x, int y,
                const char *text)
{
    const DnFont *font;
    DN_CHECK(dn_font_find(lettering, &font));
    dn_font_put(canvas, font, dn_vec2_from_ints(x, y),
                &(DnFontStyle){ align, { .tint = colour == WHITE ? 0 : colour } }, text);
}

void write_number(DnCanvas *canvas, Lettering lettering, DnAlign align, uint16_t colour, int x,
                  int y, int number, int digits)
{
    char text[12];
    snprintf(text, sizeof text, "%0*d", digits, number);
    write_text(canvas, lettering, align, colour, x, y, text);
}

void write_controls(DnCanvas *canvas, int x, int y)
{
    write_text(canvas, SMALL, DN_ALIGN_RIGHT, GOLD, x - 4, y, "< >\nDOWN\nA OR C\nB");
    write_text(canvas, SMALL, DN_ALIGN_LEFT, WHITE, x + 4, y, "RUN\nROLL\nJUMP\nBOOST");
}

int slide(int steps)
{
    int left = dn_clamp(SLIDE_STEPS - steps, 0, SLIDE_STEPS);
    return left * left * 2 / 3;
}

static void draw_gauge(DnFrame *frame, DnCanvas *canvas, int boost)
{
    const DnSprite *gauge = sprite_of(ASSET_GAUGE);
    write_text(canvas, SMALL, DN_ALIGN_RIGHT, boost >= BOOST_COST ? SKY : DN_RGB(17, 17, 21),
               GAUGE_X - 2, GAUGE_Y + 1, "BOOST");
    dn_sprite_draw(canvas, gauge, GAUGE_FRAME, DN_VEC2(GAUGE_X, GAUGE_Y), NULL);
    DnViewport filled = { GAUGE_X, GAUGE_Y, (int16_t)(GAUGE_BORDER + boost), GAUGE_HEIGHT };
    dn_sprite_draw(dn_canvas_begin(frame, &(DnCanvasDesc){ .viewport = filled }), gauge,
                   GAUGE_FILLING, DN_VEC2(0, 0), NULL);
}

void draw_panel(DnFrame *frame, const Play *play)
{
    const Tally *tally = &play->tally;
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    dn_sprite_draw(canvas, sprite_of(ASSET_GEM), play->steps / 4 % 8, DN_VEC2(20, 20), NULL);
    write_number(canvas, LARGE, DN_ALIGN_LEFT, WHITE, 30, 9, tally->gems, 1);
    for (int i = 0; i < MAX_ENERGY; i++)
        dn_sprite_draw(
            canvas, sprite_of(ASSET_BATTERY), 0, dn_vec2_from_ints(20 + 15 * i, 44),
            &(DnSpriteStyle){ .flash = NIGHT, .flash_amount = i < play->hero.energy ? 0 : 200 });

    int seconds = dn_min(tally->steps / STEPS_A_SECOND, LONGEST_SECONDS);
    char time[16];
    snprintf(time, sizeof time, "%d:%02d", seconds / 60, seconds % 60);
    write_text(canvas, LARGE, DN_ALIGN_RIGHT, WHITE, 309, 9, time);
    write_number(canvas, SMALL, DN_ALIGN_RIGHT, GOLD, 307, 32, tally->score, 6);

    dn_sprite_draw(canvas, sprite_of(ASSET_LIFE), 0, DN_VEC2(21, 207), NULL);
    write_text(canvas, SMALL, DN_ALIGN_LEFT, GOLD, 32, 203, "x");
    write_number(canvas, SMALL, DN_ALIGN_LEFT, WHITE, 42, 203, tally->lives, 1);
    draw_gauge(frame, canvas, play->hero.boost);
}
