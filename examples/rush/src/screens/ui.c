#include "ui.h"

#include "../rules/game.h"
#include "assets.h"

enum { TALLEST_LEANING = 30, LARGE_HEIGHT = 18, FOOTER_Y = 205 };

static DnFrame *frame;
static DnCanvas *open_canvas;
static const DnFont *small_font, *large_font;
static const DnSprite *icons, *logo;

void ui_init(void)
{
    DN_CHECK(dn_font_find(ASSET_SMALL, &small_font));
    DN_CHECK(dn_font_find(ASSET_LARGE, &large_font));
    DN_CHECK(dn_sprite_find(ASSET_ICONS, &icons));
    DN_CHECK(dn_sprite_find(ASSET_LOGO, &logo));
}

void ui_begin(DnFrame *new_frame)
{
    frame = new_frame;
    open_canvas = NULL;
}

/* A plate covers the canvases before it, so what follows one needs another. */
static DnCanvas *canvas(void)
{
    return open_canvas ? open_canvas : (open_canvas = dn_canvas_begin(frame, NULL));
}

void ui_small(int x, int y, DnAlign align, uint16_t colour, const char *text)
{
    dn_font_put(canvas(), small_font, dn_vec2_from_ints(x, y),
                &(DnFontStyle){ align, { .tint = colour } }, text);
}

void ui_large(int x, int y, DnAlign align, const char *text)
{
    dn_font_put(canvas(), large_font, dn_vec2_from_ints(x, y), &(DnFontStyle){ .align = align },
                text);
}

void ui_banner(int x, int y, DnFixed scale, const char *text)
{
    DnVec2 top = dn_vec2_from_ints(x, y);
    top.y -= scale * (LARGE_HEIGHT / 2);
    dn_font_put(canvas(), large_font, top, &(DnFontStyle){ DN_ALIGN_CENTRE, { .scale.x = scale } },
                text);
}

void ui_icon(int x, int y, int icon, const DnSpriteStyle *style)
{
    dn_sprite_draw(canvas(), icons, icon, dn_vec2_from_ints(x, y), style);
}

void ui_logo(int x, int y)
{
    dn_sprite_draw(canvas(), logo, 0, dn_vec2_from_ints(x, y), NULL);
}

void ui_plate(int x, int y, int width, int height, Plate plate)
{
    static const uint16_t shades[][2] = {
        [PLATE_NAVY] = { DN_RGB(4, 5, 14), DN_RGB(1, 1, 6) },
        [PLATE_ORANGE] = { DN_RGB(31, 17, 3), DN_RGB(24, 5, 2) },
        [PLATE_PINK] = { DN_RGB(31, 20, 27), DN_RGB(27, 3, 15) },
        [PLATE_AQUA] = { DN_RGB(18, 30, 31), DN_RGB(2, 17, 25) },
        [PLATE_GOLD] = { DN_RGB(31, 31, 22), DN_RGB(31, 19, 2) },
    };
    DnCommand *command = width > 0 ? dn_vdp1_commands(frame, DN_LAYER_FRONT, 1) : NULL;
    if (!command)
        return;
    int lean = height > TALLEST_LEANING ? 0 : height / 4;
    int right = x + width - 1, bottom = y + height - 1;
    command->control = DN_CMD_POLYGON;
    command->mode = DN_MODE_RGB | DN_MODE_OPAQUE | DN_MODE_NO_END_CODES;
    command->colour = DN_GOURAUD_NEUTRAL | DN_RGB(0, 0, 0);
    command->corners[0] = (DnPoint){ (int16_t)(x + lean), (int16_t)y };
    command->corners[1] = (DnPoint){ (int16_t)(right + lean), (int16_t)y };
    command->corners[2] = (DnPoint){ (int16_t)right, (int16_t)bottom };
    command->corners[3] = (DnPoint){ (int16_t)x, (int16_t)bottom };
    const uint16_t *shade = shades[plate];
    dn_vdp1_shade(frame, command, &(DnGouraud){ { shade[0], shade[0], shade[1], shade[1] } });
    open_canvas = NULL;
}

void ui_panel(int x, int y, int width, int height)
{
    ui_plate(x, y, width, height, PLATE_NAVY);
    ui_plate(x, y - 2, width, 2, PLATE_AQUA);
    ui_plate(x, y + height, width, 2, PLATE_AQUA);
}

void ui_footer(const char *text)
{
    ui_plate(-4, FOOTER_Y - 1, DN_SCREEN_WIDTH + 4, 13, PLATE_NAVY);
    ui_small(UI_CENTRE, FOOTER_Y, DN_ALIGN_CENTRE, UI_SKY, text);
}

/* These two are called in every frame, and take a tenth of snprintf's time. */
Digits ui_number(int number)
{
    Digits digits = { { 0 } };
    unsigned rest = (unsigned)dn_clamp(number, 0, 999);
    for (int at = (rest >= 10) + (rest >= 100); at >= 0; at--, rest /= 10)
        digits.text[at] = (char)('0' + rest % 10);
    return digits;
}

Digits ui_time(int steps)
{
    unsigned seconds = (unsigned)steps / STEPS_A_SECOND;
    unsigned hundredths = (unsigned)steps % STEPS_A_SECOND * 100 / STEPS_A_SECOND;
    return (Digits){ { (char)('0' + seconds / 60), '\'', (char)('0' + seconds % 60 / 10),
                       (char)('0' + seconds % 10), '"', (char)('0' + hundredths / 10),
                       (char)('0' + hundredths % 10) } };
}
