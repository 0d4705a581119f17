#include "panel.h"

#include "foes/foe.h"

enum { KING_FRAME = 2, HINT_Y = 60, LOW_ENERGY = 5, BAR_SHADES = 7 };

#define HERO_PANEL DN_VEC2(10, 8)
#define HERO_BAR DN_RECT(36, 9, 79, 7)
#define KING_PANEL DN_VEC2(94, 190)
#define KING_BAR DN_RECT(17, 10, 98, 5)

/* Each line of a bar, from the top, so that it looks round. */
static const uint16_t blood[BAR_SHADES] = { DN_RGB(24, 4, 4), DN_RGB(31, 20, 15), DN_RGB(31, 9, 6),
                                            DN_RGB(28, 4, 4), DN_RGB(23, 2, 4),   DN_RGB(18, 1, 4),
                                            DN_RGB(12, 0, 3) };
static const uint16_t venom[BAR_SHADES] = { DN_RGB(6, 24, 10), DN_RGB(22, 31, 22),
                                            DN_RGB(6, 27, 12), DN_RGB(3, 20, 9), DN_RGB(1, 13, 7) };

static const DnFont *letters(void)
{
    const DnFont *font;
    DN_CHECK(dn_font_find(ASSET_LETTERS, &font));
    return font;
}

void panel_say(DnCanvas *canvas, int y, uint16_t ink, const char *text)
{
    dn_font_put(canvas, letters(), dn_vec2_from_ints(dn_screen_width() / 2, y),
                &(DnFontStyle){ DN_ALIGN_CENTRE, { .tint = ink } }, text);
}

static void draw_bar(DnCanvas *canvas, DnRect bar, int amount, int most, const uint16_t *shades)
{
    bar.max.x = bar.min.x + (bar.max.x - bar.min.x) / most * amount;
    for (DnFixed y = bar.min.y; y < bar.max.y; y += DN_FIXED_ONE)
        dn_canvas_fill(canvas, (DnRect){ { bar.min.x, y }, { bar.max.x, y + DN_FIXED_ONE } },
                       *shades++);
}

static void draw_hero_panel(DnCanvas *canvas, const Game *game, const DnSprite *frames)
{
    const Hero *hero = &game->hero;
    const Missile *weapon = hero->character->weapon.data;
    bool blinks = hero->energy <= LOW_ENERGY && game->actors->time & DN_FIX(0.25);
    dn_sprite_draw(canvas, frames, hero->character->panel_frame, HERO_PANEL, NULL);
    if (!blinks)
        draw_bar(canvas, dn_rect_move(HERO_BAR, HERO_PANEL), hero->energy, FULL_ENERGY, blood);
    dn_font_print(canvas, letters(), DN_VEC2(48, 28), NULL, "X%d", game->lives);
    dn_sprite_draw(canvas, game->stage.things, looping_frame(game->stage.things, weapon->clip, 0),
                   DN_VEC2(90, 36), &(DnSpriteStyle){ .scale.x = DN_FIX(0.75) });
    dn_font_print(canvas, letters(), DN_VEC2(102, 28), NULL, "%d", hero->weapons);
    dn_font_print(canvas, letters(), DN_VEC2(308, 13),
                  &(DnFontStyle){ DN_ALIGN_RIGHT, { .tint = INK_GOLD } }, "%06d", game->score);
}

void panel_draw(DnCanvas *canvas, const Game *game)
{
    const DnSprite *frames = find_sheet(ASSET_PANEL);
    draw_hero_panel(canvas, game, frames);
    const DnActor *actor = dn_actor_find(game->actors, game->king);
    const Foe *boss = actor ? foe_of(actor) : NULL;
    if (boss && boss->mind.state != boss->kind->first && boss->energy > 0) {
        dn_sprite_draw(canvas, frames, KING_FRAME, KING_PANEL, NULL);
        draw_bar(canvas, dn_rect_move(KING_BAR, KING_PANEL), boss->energy, boss->kind->energy,
                 venom);
    }
    if (game->hint_left)
        panel_say(canvas, HINT_Y, INK_WHITE, game->hint);
}
