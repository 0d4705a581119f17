/* The hero: DnFighter moves them, and this adds the sword, the throw and the wounds. */
#include "game.h"

enum {
    BUTTON_THROW = DN_BUTTON_A,
    BUTTON_SWORD = DN_BUTTON_B,
    BUTTON_JUMP = DN_BUTTON_C,
    BUTTON_GUARD = DN_BUTTON_L | DN_BUTTON_R,
    FOLLOW_UP_FRAME = 4, /* Of a slash: from here on a second stroke may cut in. */
    FREEZE_STEPS = 6,
};

#define WISH_SECONDS DN_FIX(0.25)
#define SAFE_SECONDS DN_FIX(1.2)
#define GUARD_SAFE_SECONDS DN_FIX(0.2)
#define REEL_SECONDS DN_FIX(0.32)
#define REEL_SPEED DN_FIX(110)
#define REEL_LIFT DN_FIX(170)
#define GUARD_RECOIL DN_FIX(190)
#define HAND_AHEAD DN_FIX(14)
#define HAND_HEIGHT DN_FIX(50)
#define SCREEN_MARGIN DN_FIX(16)
#define STICK_DOWN DN_FIX(-0.5)

static const uint8_t stance_clips[DN_STANCE_COUNT] = {
    [DN_STANCE_STAND] = WARDEN_CLIP_IDLE,    [DN_STANCE_WALK] = WARDEN_CLIP_RUN,
    [DN_STANCE_CROUCH] = WARDEN_CLIP_CROUCH, [DN_STANCE_CRAWL] = WARDEN_CLIP_CRAWL,
    [DN_STANCE_BLOCK] = WARDEN_CLIP_BLOCK,   [DN_STANCE_JUMP] = WARDEN_CLIP_JUMP,
    [DN_STANCE_FALL] = WARDEN_CLIP_FALL,     [DN_STANCE_HANG] = WARDEN_CLIP_HANG,
    [DN_STANCE_SWING] = WARDEN_CLIP_SWING,   [DN_STANCE_REEL] = WARDEN_CLIP_HURT,
};

void hero_place(Hero *hero, const Stage *stage, DnVec2 feet)
{
    const Character *character = hero->character;
    *hero = (Hero){ character, dn_fighter_make(&character->moves, stage->ground, feet),
                    dn_sequencer_make(find_sheet(character->sheet), WARDEN_CLIP_IDLE),
                    .energy = FULL_ENERGY, .weapons = hero->weapons };
    dn_body_place2(&hero->body, dn_mover_box(&hero->fighter.mover));
}

DnRect hero_box(const Hero *hero, int box)
{
    return dn_sequencer_box(&hero->look, box, hero->fighter.mover.feet,
                            flip_of(hero->fighter.facing));
}

void hero_act(Hero *hero, int clip)
{
    dn_sequencer_play(&hero->look, clip);
    hero->is_acting = true;
    hero->stroke++;
    hero->wish_left = 0;
}

void hero_listen(Hero *hero, const DnPad *pad)
{
    if (pad->pressed & (BUTTON_SWORD | BUTTON_THROW)) {
        hero->wish = pad->pressed;
        hero->wish_left = WISH_SECONDS;
    }
}

static void grant_wish(Hero *hero)
{
    const DnFighter *fighter = &hero->fighter;
    bool follows_up = hero->look.clip == WARDEN_CLIP_SLASH && hero->look.step >= FOLLOW_UP_FRAME;
    count_down(&hero->wish_left);
    if (!hero->wish_left || (hero->is_acting && !follows_up) || fighter->stance > DN_STANCE_FALL)
        return;
    if (!(hero->wish & BUTTON_SWORD)) {
        if (hero->weapons > 0 && !dn_fighter_is_low(fighter))
            hero_act(hero, WARDEN_CLIP_THROW);
    } else if (dn_fighter_is_low(fighter)) {
        hero_act(hero, WARDEN_CLIP_STAB);
    } else if (!fighter->mover.floor) {
        hero_act(hero, WARDEN_CLIP_AIRSLASH);
    } else {
        hero_act(hero, follows_up ? WARDEN_CLIP_BACKSLASH : WARDEN_CLIP_SLASH);
    }
}

static void throw_weapon(Game *game)
{
    Hero *hero = &game->hero;
    DnVec2 feet = hero->fighter.mover.feet, velocity = hero->character->throw_velocity;
    int facing = hero->fighter.facing < 0 ? -1 : 1;
    if (dn_projectile_throw(&game->projectiles, &hero->character->weapon, TEAM_HERO,
                            (DnVec2){ feet.x + facing * HAND_AHEAD / 2, feet.y - HAND_HEIGHT },
                            (DnVec2){ facing * velocity.x, velocity.y }))
        hero->weapons--;
    game_sound(game, ASSET_THROW, feet.x);
}

static void animate(Game *game)
{
    Hero *hero = &game->hero;
    DnFixed x = hero->fighter.mover.feet.x;
    if (hero->energy > 0 && (hero->look.finished || hero->fighter.events & DN_FIGHTER_CAUGHT))
        hero->is_acting = false;
    if (!hero->is_acting)
        dn_sequencer_keep(&hero->look, stance_clips[hero->fighter.stance]);
    uint32_t events = dn_sequencer_advance(&hero->look, STEP_SECONDS);
    if (events & 1U << WARDEN_EVENT_THROW)
        throw_weapon(game);
    if (events & 1U << WARDEN_EVENT_SWING)
        game_sound(game, ASSET_SWING, x);
    if (events & 1U << WARDEN_EVENT_STEP)
        game_sound(game, ASSET_STEP, x);
    if (hero->fighter.events & DN_FIGHTER_JUMPED)
        game_sound(game, ASSET_JUMP, x);
    if (hero->fighter.events & (DN_FIGHTER_LANDED | DN_FIGHTER_CAUGHT))
        game_sound(game, ASSET_LAND, x);
}

static void keep_in_bounds(DnMover *mover, DnFighterInput *input, DnRect bounds)
{
    if (mover->position.x < bounds.min.x + SCREEN_MARGIN) {
        input->x = dn_max(input->x, 0);
        mover->velocity.x = dn_max(mover->velocity.x, 0);
    } else if (mover->position.x > bounds.max.x - SCREEN_MARGIN) {
        input->x = dn_min(input->x, 0);
        mover->velocity.x = dn_min(mover->velocity.x, 0);
    }
}

void hero_step(Game *game, const DnPad *pad)
{
    Hero *hero = &game->hero;
    count_down(&hero->safe_left);
    DnFighterInput input = { pad->x, pad->y < STICK_DOWN, pad->held & BUTTON_JUMP,
                             pad->held & BUTTON_GUARD, hero->is_acting };
    input.x = hero->energy > 0 ? input.x : 0;
    keep_in_bounds(&hero->fighter.mover, &input, game->camera.bounds);
    dn_fighter_step(&hero->fighter, game->stage.ground, input, STEP_SECONDS);
    dn_body_move2(&hero->body, dn_mover_box(&hero->fighter.mover));
    grant_wish(hero);
    animate(game);
    if (hero->fighter.mover.feet.y > PIT_DEPTH || (hero->energy == 0 && hero->look.finished)) {
        hero->energy = 0;
        game->outcome = OUTCOME_FELL;
    }
}

void hero_strike(Game *game, int damage, DnFixed from_x, bool can_be_blocked)
{
    Hero *hero = &game->hero;
    DnFighter *fighter = &hero->fighter;
    DnVec2 feet = fighter->mover.feet;
    int way = from_x < feet.x ? 1 : -1;
    DnVec2 point = { feet.x - way * HAND_AHEAD, feet.y - fighter->mover.shape.height / 4 * 3 };
    if (hero->safe_left || hero->energy == 0)
        return;
    game->freeze = FREEZE_STEPS;
    if (can_be_blocked && dn_fighter_blocks(fighter, from_x)) {
        fighter->mover.velocity.x = way * GUARD_RECOIL;
        hero->safe_left = GUARD_SAFE_SECONDS;
        effect_show(game, THINGS_CLIP_CLANG, point);
        game_sound(game, ASSET_CLANG, feet.x);
        return;
    }
    hero->energy = dn_max(hero->energy - damage, 0);
    hero->safe_left = SAFE_SECONDS;
    hero->is_acting = false;
    fighter->facing = (int8_t)-way;
    dn_fighter_knock(fighter, (DnVec2){ way * REEL_SPEED, -REEL_LIFT }, REEL_SECONDS);
    effect_show(game, THINGS_CLIP_SPARK, point);
    dn_sound_play(ASSET_HURT, &(DnSoundDesc){ .pitch = hero->character->voice }, NULL);
    dn_flash(DN_RGB(10, 0, 0), DN_FIX(0.25));
    if (hero->energy == 0) {
        hero_act(hero, WARDEN_CLIP_DIE);
        stage_darken(&game->stage, DN_FIX(0.7), DN_FIX(1));
    }
}

bool hero_hits(Game *game, DnRect target, uint16_t *last_stroke, Blow *blow)
{
    const Hero *hero = &game->hero;
    DnRect sword = hero->is_acting ? hero_box(hero, BOX_ATTACK) : (DnRect){ 0 };
    if (*last_stroke != hero->stroke && dn_rect_overlaps(sword, target)) {
        DnFixed height = dn_clamp(dn_rect_centre(sword).y, target.min.y, target.max.y);
        *blow = (Blow){ hero->character->sword_damage,
                        { dn_rect_centre(target).x, height },
                        hero->fighter.facing };
        *last_stroke = hero->stroke;
        return true;
    }
    const DnProjectile *thrown = dn_projectiles_hit(&game->projectiles, TEAM_HERO, target);
    if (thrown)
        *blow = (Blow){ thrown->kind->damage, thrown->position, thrown->facing };
    return thrown != NULL;
}
