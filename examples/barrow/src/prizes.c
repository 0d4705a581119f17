/* Gems, flasks of energy and bundles of weapons. Those from the map hover; dropped ones fall. */
#include "game.h"

#include <string.h>

enum { GEM_SCORE = 100, FLASK_ENERGY = 10, BUNDLE = 5, MAX_WEAPONS = 20 };

#define HALF_SIZE DN_FIX(10)
#define TOSS_SPEED DN_FIX(300)

typedef struct Prize {
    DnMover mover;
    bool is_falling;
} Prize;

static void step_prize(DnActor *actor)
{
    Prize *self = actor->state;
    if (!self->is_falling)
        return;
    dn_mover_step(&self->mover, game_of(actor)->stage.ground, STEP_SECONDS);
    dn_actor_set_feet(actor, self->mover.feet);
    self->is_falling = !self->mover.floor && self->mover.feet.y < PIT_DEPTH;
}

static void touch_prize(DnActor *actor, int player, bool entered)
{
    (void)player, (void)entered;
    Game *game = game_of(actor);
    Hero *hero = &game->hero;
    if (((Prize *)actor->state)->mover.velocity.y < 0 || hero->energy == 0)
        return;
    if (actor->behaviour == &flask) {
        hero->energy = dn_min(hero->energy + FLASK_ENERGY, FULL_ENERGY);
        dn_palette_flash(dn_sprite_palette(hero->look.sprite), DN_RGB(31, 26, 18), DN_FIX(0.5));
    } else if (actor->behaviour == &arms) {
        hero->weapons = dn_min(hero->weapons + BUNDLE, MAX_WEAPONS);
    } else {
        game->score += GEM_SCORE;
    }
    game_sound(game, actor->behaviour == &gem ? ASSET_GEM : ASSET_CHIME, actor->position.x);
    effect_show(game, THINGS_CLIP_GLINT, dn_vec3_xy(actor->position));
    dn_actor_remove(actor);
}

static void draw_prize(const DnActor *actor, DnCanvas *canvas, DnVec2 centre)
{
    const DnSprite *things = game_of(actor)->stage.things;
    uint32_t time = actor->actors->time;
    int clip = actor->behaviour == &gem     ? THINGS_CLIP_GEM
               : actor->behaviour == &flask ? THINGS_CLIP_FLASK
                                            : THINGS_CLIP_ARMS;
    centre.y += 2 * dn_sin((DnAngle)(time + ((uint32_t)centre.x >> 8)));
    dn_sprite_draw(canvas, things, looping_frame(things, clip, time), centre, NULL);
}

#define PRIZE(type)                                                                                \
    {                                                                                              \
        type, { HALF_SIZE, HALF_SIZE, 0 }, .state_size = sizeof(Prize), .step = step_prize,        \
                                           .touch = touch_prize, .draw2 = draw_prize,              \
                                           .order = ORDER_PRIZE                                    \
    }

const DnBehaviour gem = PRIZE("gem"), flask = PRIZE("flask"), arms = PRIZE("arms");

void prize_drop(Game *game, const char *type, DnVec2 feet)
{
    const DnBehaviour *kind = !strcmp(type, flask.type)  ? &flask
                              : !strcmp(type, arms.type) ? &arms
                                                         : &gem;
    DnActor *actor;
    if (dn_actor_spawn2(game->actors, kind, feet, &actor) != DN_OK)
        return;
    Prize *self = actor->state;
    *self =
        (Prize){ dn_mover_make(&(DnMoverDesc){ .height = 2 * HALF_SIZE }, game->stage.ground, feet),
                 true };
    self->mover.velocity.y = -TOSS_SPEED;
}
