/* The world, from the back: layers, road, scenery, ledges, shadows, then all that moves. */
#include "game.h"

#define SHADOW_REACH DN_FIX(160)
#define SHADOW_SHRINK 12 /* Pixels of height for each that a shadow loses. */
#define FLICKER_SECONDS DN_FIX(0.06)

enum { SHADOW_HALF_DEPTH = 4, HERO_SHADOW = 19 };

/* VDP1's shadow mode darkens the road and nothing else, so a shadow stops at a pit's edge. */
void draw_shadow(const Stage *stage, DnFrame *frame, DnCamera2 view, DnVec2 feet, int half_width)
{
    DnGroundHit floor;
    if (!dn_ground_below(stage->ground, (DnVec2){ feet.x, feet.y - DN_FIX(4) }, SHADOW_REACH,
                         DN_GROUND_FLOORS, &floor))
        return;
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_BACK, 1);
    if (!command)
        return;
    DnVec2 at = dn_camera2_to_screen(view, floor.point);
    int x = dn_fixed_floor(at.x), y = dn_fixed_floor(at.y);
    int across = half_width - dn_fixed_floor(floor.point.y - feet.y) / SHADOW_SHRINK;
    command->control |= DN_CMD_TEXTURED_QUAD;
    command->mode = stage->shadow->mode | DN_MODE_SHADOW;
    command->colour = stage->shadow->colour;
    command->texture = stage->shadow->texture;
    command->size = stage->shadow->size;
    for (int i = 0; i < 4; i++) {
        int side = i == 1 || i == 2 ? 1 : -1, near = i < 2 ? -SHADOW_HALF_DEPTH : SHADOW_HALF_DEPTH;
        command->corners[i] = (DnPoint){ (int16_t)(x + side * across), (int16_t)(y + near) };
    }
}

void stage_draw(const Stage *stage, DnFrame *frame, DnCamera2 view)
{
    dn_map_draw(frame, stage->map, view);
    dn_road_draw(frame, stage->road, view);
}

static void draw_hero(const Game *game, DnCanvas *canvas, DnFixed blend)
{
    const Hero *hero = &game->hero;
    DnVec2 feet = dn_vec2_lerp(hero->fighter.mover.last_feet, hero->fighter.mover.feet, blend);
    bool flickers = hero->energy > 0 && hero->fighter.stance != DN_STANCE_BLOCK &&
                    hero->safe_left / FLICKER_SECONDS % 2;
    /* Under a low roof there is no room to reel. */
    bool is_cramped = hero->fighter.stance == DN_STANCE_REEL && dn_fighter_is_low(&hero->fighter);
    draw_shadow(&game->stage, game->frame, game->view, feet, HERO_SHADOW);
    dn_sprite_draw(
        canvas, hero->look.sprite,
        is_cramped ? looping_frame(hero->look.sprite, WARDEN_CLIP_CROUCH, 0) : hero->look.frame,
        feet, &(DnSpriteStyle){ flip_of(hero->fighter.facing), .checkerboard = flickers });
}

static void draw_projectiles(const Game *game, DnCanvas *canvas, DnFixed blend)
{
    const DnProjectiles *list = &game->projectiles;
    const DnSprite *things = game->stage.things;
    for (const DnProjectile *at = list->items; at < list->items + list->count; at++) {
        const Missile *missile = at->kind->data;
        dn_sprite_draw(canvas, things, looping_frame(things, missile->clip, (uint32_t)at->age),
                       dn_vec2_lerp(at->last_position, at->position, blend),
                       &(DnSpriteStyle){ .flip = flip_of(at->facing) });
    }
}

void game_draw(Game *game, DnFrame *frame, DnFixed blend)
{
    const Stage *stage = &game->stage;
    blend = game->freeze ? DN_FIXED_ONE : blend;
    DnCamera2 view = { dn_vec2_lerp(game->camera.before.position, game->camera.now.position,
                                    blend) };
    game->frame = frame;
    game->view = view;
    stage_draw(stage, frame, view);
    game->backdrop = dn_canvas_begin(frame, &(DnCanvasDesc){ view, .under_views = true });
    dn_road_draw(frame, stage->ledges, view);
    dn_road_draw(frame, stage->bars, view);

    DnCanvas *middle = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = view });
    game->foreground = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = view });
    draw_hero(game, game->foreground, blend);
    dn_actors_draw2(game->actors, middle, dn_camera2_view(view, dn_screen_size()), blend);
    draw_projectiles(game, game->foreground, blend);
}
