#include "foe.h"

enum { HIT_FREEZE_STEPS = 4, FLASH_AMOUNT = 255, GEM_ODDS = 3 };

#define FLASH_SECONDS DN_FIX(0.06)
#define FRICTION DN_FIX(0.86) /* The share of its speed that is left after a step. */
#define LOOK_AHEAD DN_FIX(18)

DnResult foe_start(DnActor *actor, const FoeKind *kind)
{
    Foe *self = foe_of(actor);
    DnVec2 feet = dn_actor_feet(actor);
    *self = (Foe){ kind, .look = dn_sequencer_make(find_sheet(kind->sheet), 0),
                   .mover = dn_mover_make(&kind->body, game_of(actor)->stage.ground, feet),
                   .energy = kind->energy, .facing = -1 };
    dn_machine_enter(&self->mind, actor, kind->first);
    return DN_OK;
}

DnVec2 foe_to_hero(const DnActor *actor)
{
    return dn_vec2_sub(game_of(actor)->hero.fighter.mover.feet, foe_of(actor)->mover.feet);
}

DnFixed foe_face_hero(DnActor *actor)
{
    DnFixed way = foe_to_hero(actor).x;
    if (dn_abs(way) > foe_of(actor)->mover.shape.half_width)
        foe_of(actor)->facing = way < 0 ? -1 : 1;
    return dn_abs(way);
}

void foe_walk(DnActor *actor, DnFixed speed)
{
    Foe *self = foe_of(actor);
    DnFixed velocity = self->facing * speed;
    if (dn_mover_has_footing(&self->mover, game_of(actor)->stage.ground,
                             velocity < 0 ? -LOOK_AHEAD : LOOK_AHEAD))
        self->mover.velocity.x = velocity;
}

void foe_play(DnActor *actor, int clip)
{
    dn_sequencer_play(&foe_of(actor)->look, clip);
}

void foe_shoot(DnActor *actor, const DnProjectileKind *kind, DnVec2 hand, DnVec2 velocity)
{
    const Foe *self = foe_of(actor);
    DnVec2 feet = self->mover.feet;
    dn_projectile_throw(&game_of(actor)->projectiles, kind, TEAM_FOES,
                        (DnVec2){ feet.x + self->facing * hand.x, feet.y - hand.y },
                        (DnVec2){ self->facing * velocity.x, velocity.y });
}

const DnState *foe_step_dying(DnActor *actor)
{
    const Foe *self = foe_of(actor);
    Game *game = game_of(actor);
    if (!self->look.finished && !(self->kind->flies && self->mover.floor))
        return NULL;
    DnVec2 middle = { self->mover.feet.x, self->mover.feet.y - DN_FIX(8) };
    effect_show(game, THINGS_CLIP_PUFF, middle);
    if (game_roll(game, GEM_ODDS) == 0)
        prize_drop(game, "gem", middle);
    dn_actor_remove(actor);
    return NULL;
}

static DnRect box_of(const Foe *self, int box)
{
    return dn_sequencer_box(&self->look, box, self->mover.feet, flip_of(self->facing));
}

static void take_blow(DnActor *actor, Blow blow)
{
    Foe *self = foe_of(actor);
    Game *game = game_of(actor);
    const DnState *next = self->kind->on_blow ? self->kind->on_blow(actor, &blow) : NULL;
    game->freeze = HIT_FREEZE_STEPS;
    game_sound(game, blow.damage ? ASSET_HIT : ASSET_CLANG, blow.point.x);
    effect_show(game, blow.damage ? THINGS_CLIP_SPARK : THINGS_CLIP_CLANG, blow.point);
    self->energy = dn_max(self->energy - blow.damage, 0);
    self->flash_left = blow.damage ? FLASH_SECONDS : 0;
    if (self->kind->recoil)
        self->mover.velocity.x = blow.way * self->kind->recoil;
    if (self->energy == 0) {
        game->score += self->kind->score;
        game_sound(game, self->kind->death_sound, blow.point.x);
        next = self->kind->dying;
    }
    if (next)
        dn_machine_enter(&self->mind, actor, next);
}

static void trade_blows(DnActor *actor)
{
    Foe *self = foe_of(actor);
    Game *game = game_of(actor);
    Blow blow;
    if (hero_hits(game, box_of(self, BOX_BODY), &self->last_stroke, &blow))
        take_blow(actor, blow);
    if (self->kind->damage && self->energy > 0 &&
        dn_rect_overlaps(box_of(self, BOX_ATTACK), hero_box(&game->hero, BOX_BODY)))
        hero_strike(game, self->kind->damage, self->mover.feet.x, true);
    if (self->kind->body_damage && self->energy > 0 &&
        dn_rect_overlaps(box_of(self, BOX_BODY), hero_box(&game->hero, BOX_BODY)))
        hero_strike(game, self->kind->body_damage, self->mover.feet.x, true);
}

static void move(DnActor *actor)
{
    Foe *self = foe_of(actor);
    DnMover *mover = &self->mover;
    const Game *game = game_of(actor);
    /* When the screen stops, no one is driven off it. */
    DnRect bounds = dn_rect_grow(game->camera.bounds, -LOOK_AHEAD);
    if (mover->velocity.x < 0 ? mover->feet.x < bounds.min.x : mover->feet.x > bounds.max.x)
        mover->velocity.x = 0;
    if (self->kind->flies && self->energy > 0) {
        mover->position =
            dn_vec2_add(mover->position, dn_vec2_scale(mover->velocity, STEP_SECONDS));
        mover->feet = mover->position;
    } else {
        dn_mover_step(mover, game->stage.ground, STEP_SECONDS);
    }
    if (mover->floor)
        mover->velocity.x =
            dn_abs(mover->velocity.x) < DN_FIX(4) ? 0 : dn_fixed_mul(mover->velocity.x, FRICTION);
    dn_actor_set_feet(actor, mover->feet);
}

void foe_step(DnActor *actor)
{
    Foe *self = foe_of(actor);
    count_down(&self->flash_left);
    self->events = dn_sequencer_advance(&self->look, STEP_SECONDS);
    if (self->events & (uint32_t)self->kind->swing_event)
        game_sound(game_of(actor), ASSET_SWING, actor->position.x);
    move(actor);
    if (self->energy > 0)
        trade_blows(actor);
    if (self->mover.feet.y > PIT_DEPTH)
        dn_actor_remove(actor);
    else
        dn_machine_step(&self->mind, actor);
}

void foe_draw(const DnActor *actor, DnCanvas *canvas, DnVec2 centre)
{
    const Foe *self = foe_of(actor);
    const Game *game = game_of(actor);
    DnVec2 feet = { centre.x, centre.y + actor->half_size.y };
    draw_shadow(&game->stage, game->frame, game->view, feet, self->kind->shadow);
    dn_sprite_draw(canvas, self->look.sprite, self->look.frame, feet,
                   &(DnSpriteStyle){ flip_of(self->facing), .flash = DN_RGB(31, 31, 31),
                                     .flash_amount = self->flash_left ? FLASH_AMOUNT : 0 });
}
