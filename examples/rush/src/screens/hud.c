#include "screens.h"

enum { SIDE = 14, GAUGE_WIDTH = 72, GO_STEPS = 30, SWELLING_STEPS = 8 };

static void draw_gauge(int x, int y, const Hero *hero)
{
    int filled = dn_fixed_mul(hero->invincible ? DN_FIXED_ONE : hero->charge, GAUGE_WIDTH);
    bool glows = hero->is_boosting || filled == GAUGE_WIDTH;
    ui_plate(x - 2, y - 2, GAUGE_WIDTH + 5, 11, PLATE_NAVY);
    ui_plate(x, y, filled, 7, glows && (show_time & DN_FIX(0.125)) ? PLATE_GOLD : PLATE_PINK);
}

static void draw_sight(const DnView *view, const Game *game, const Hero *hero)
{
    const DnActor *target = dn_actor_find(game->actors, hero->target);
    const DnViewport *port = &dn_view_camera(view)->viewport;
    int x, y;
    if (target && dn_view_project(view, target->position, &x, &y) && y > port->y &&
        y < port->y + port->height)
        ui_icon(x, y, ICON_SIGHT,
                &(DnSpriteStyle){ .scale.x = DN_FIX(1.75), .turn = (DnAngle)show_time });
}

/* Large for a moment, when it is `age` steps old. */
static void announce(int y, int age, const char *text)
{
    ui_banner(UI_CENTRE, y, DN_FIX(2) + dn_max(SWELLING_STEPS - age, 0) * DN_FIX(0.2), text);
}

static void draw_news(int y, const Game *game, const Hero *hero)
{
    static const char *const counts[] = { "3", "2", "1", "Go!" };
    if (game->step < COUNTDOWN_STEPS + GO_STEPS)
        announce(y, game->step % COUNT_STEPS, counts[game->step / COUNT_STEPS]);
    else if (hero->state == HERO_FINISHED)
        announce(y, SWELLING_STEPS, "Goal!");
    else if (hero->state == HERO_OUT)
        ui_large(UI_CENTRE, y, DN_ALIGN_CENTRE, "Out of lives");
    else if (game->ending && game->mode == MODE_RACE)
        ui_large(UI_CENTRE, y - 20, DN_ALIGN_CENTRE,
                 ui_number(game->ending / STEPS_A_SECOND + 1).text);
}

void hud_draw(const DnView *view, const Game *game, int player)
{
    const Hero *hero = &game->heroes[player];
    const DnViewport *port = &dn_view_camera(view)->viewport;
    int top = port->y + (player ? 4 : 10);
    int bottom = port->y + port->height - (player + 1 < game->hero_count ? 4 : 10);
    if (player)
        ui_plate(0, port->y - 1, DN_SCREEN_WIDTH, 2, PLATE_NAVY);
    draw_gauge(DN_SCREEN_WIDTH - SIDE - GAUGE_WIDTH - 4, bottom - 11, hero);

    ui_icon(SIDE + 8, top + 9, ITEM_GEMS, NULL);
    /* With none in hand, the next hit is a life. */
    if (hero->gems || hero->is_metal || (show_time & DN_FIX(0.25)))
        ui_large(SIDE + 19, top, DN_ALIGN_LEFT, ui_number(hero->gems).text);
    ui_large(DN_SCREEN_WIDTH - SIDE, top, DN_ALIGN_RIGHT, ui_time(hero->time).text);
    for (int i = 0; i < game->relics; i++)
        ui_icon(SIDE + 8 + 17 * i, top + 27, ICON_RELIC, NULL);
    if (game->mode == MODE_RACE) {
        ui_large(SIDE, bottom - 18, DN_ALIGN_LEFT, game_leader(game) == player ? "1st" : "2nd");
    } else {
        ui_icon(SIDE + 8, bottom - 9, ITEM_LIFE, NULL);
        ui_large(SIDE + 19, bottom - 18, DN_ALIGN_LEFT, ui_number(game->lives).text);
    }
    draw_sight(view, game, hero);
    draw_news(port->y + port->height / 3, game, hero);
}
