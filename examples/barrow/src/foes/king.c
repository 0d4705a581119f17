/*
 * The Barrow King. Near, he brings his axe down and fire runs along the floor; far, he casts or
 * leaps. Blows do not stop him. At half his energy he turns red, and quickens.
 */
#include "foe.h"

enum { ENERGY = 80, BOLTS = 3 };

#define WALK_SPEED DN_FIX(46)
#define AXE_REACH DN_FIX(98)
#define PATIENCE DN_FIX(1.6)
#define LEAST_PAUSE DN_FIX(0.35)
#define FURY DN_FIX(1.35)
#define WAVE_SPEED DN_FIX(190)
#define AXE_HEAD DN_VEC2(84, 10)
#define HAND DN_VEC2(50, 84)
#define BOLT_SPEED DN_FIX(160)
#define BOLT_SPREAD DN_FIX(42)
#define LEAP_SPEED DN_FIX(520)
#define LEAP_SECONDS DN_FIX(0.7)
#define LONGEST_LEAP DN_FIX(200)
#define SHAKE_SECONDS DN_FIX(0.4)
#define BURST_SECONDS DN_FIX(0.12)
#define CHEER_SECONDS DN_FIX(2.5)

static const Missile wave_look = { THINGS_CLIP_WAVE, THINGS_CLIP_BURST };
static const DnProjectileKind wave = { { DN_FIX(7), DN_FIX(10) },
                                       .lifetime = DN_FIX(1.3),
                                       .ghostly = true,
                                       .damage = 3,
                                       .data = &wave_look };

static const DnState asleep, roaring, stalking, smashing, casting, leaping, dying, gone;

static void enter_asleep(DnActor *actor)
{
    game_of(actor)->king = actor->id;
    foe_of(actor)->look.speed = 0;
    dn_palette_blend(dn_sprite_palette(foe_of(actor)->look.sprite), DN_RGB(4, 4, 7), DN_FIX(0.75),
                     0);
}

static bool is_furious(const Foe *self)
{
    return self->energy <= ENERGY / 2;
}

static void enter_roaring(DnActor *actor)
{
    Foe *self = foe_of(actor);
    foe_play(actor, KING_CLIP_ROAR);
    self->look.speed = is_furious(self) ? FURY : DN_FIXED_ONE;
    game_of(actor)->camera.shake = 2 * SHAKE_SECONDS;
    dn_sound_play(ASSET_ROAR, NULL, NULL);
    stage_darken(&game_of(actor)->stage, DN_FIX(0.75), DN_FIX(0.3));
    dn_palette_blend(dn_sprite_palette(self->look.sprite),
                     is_furious(self) ? DN_RGB(31, 2, 0) : DN_RGB(4, 4, 7),
                     is_furious(self) ? DN_FIX(0.25) : 0, DN_FIX(0.8));
}

static const DnState *stalk_when_done(DnActor *actor)
{
    return foe_of(actor)->look.finished ? &stalking : NULL;
}

static void enter_stalking(DnActor *actor)
{
    foe_play(actor, KING_CLIP_WALK);
    if (game_of(actor)->hero.energy > 0)
        stage_darken(&game_of(actor)->stage, is_furious(foe_of(actor)) ? DN_FIX(0.25) : 0,
                     DN_FIX(1));
}

static const DnState *step_stalking(DnActor *actor)
{
    Foe *self = foe_of(actor);
    if (is_furious(self) && self->look.speed != FURY)
        return &roaring;
    if (self->events & 1U << KING_EVENT_STEP)
        game_sound(game_of(actor), ASSET_LAND, actor->position.x);
    bool is_near = foe_face_hero(actor) < AXE_REACH;
    if (is_near && self->mind.time > LEAST_PAUSE)
        return ++self->count % 3 == 0 ? &leaping : &smashing;
    if (self->mind.time > PATIENCE)
        return ++self->count % 2 ? &casting : &leaping;
    if (!is_near)
        foe_walk(actor, dn_fixed_mul(WALK_SPEED, self->look.speed));
    return NULL;
}

static void shake_the_hall(DnActor *actor)
{
    game_of(actor)->camera.shake = SHAKE_SECONDS;
    game_sound(game_of(actor), ASSET_QUAKE, actor->position.x);
    dn_flash(DN_RGB(2, 9, 4), DN_FIX(0.3));
}

static void enter_smashing(DnActor *actor)
{
    foe_play(actor, KING_CLIP_SMASH);
}

static const DnState *step_smashing(DnActor *actor)
{
    if (foe_of(actor)->events & 1U << KING_EVENT_QUAKE) {
        foe_shoot(actor, &wave, AXE_HEAD, (DnVec2){ WAVE_SPEED, 0 });
        shake_the_hall(actor);
    }
    return stalk_when_done(actor);
}

static void enter_casting(DnActor *actor)
{
    foe_play(actor, KING_CLIP_CAST);
}

static const DnState *step_casting(DnActor *actor)
{
    if (foe_of(actor)->events & 1U << KING_EVENT_CAST) {
        for (int i = 0; i < BOLTS; i++)
            foe_shoot(actor, &hex_bolt, HAND, (DnVec2){ BOLT_SPEED, i * BOLT_SPREAD });
        game_sound(game_of(actor), ASSET_SPELL, actor->position.x);
    }
    return stalk_when_done(actor);
}

/* Over the hero's head, to land behind them. */
static void enter_leaping(DnActor *actor)
{
    Foe *self = foe_of(actor);
    DnFixed length = dn_min(foe_face_hero(actor) + AXE_REACH, LONGEST_LEAP);
    foe_play(actor, KING_CLIP_LEAP);
    self->mover.velocity =
        (DnVec2){ self->facing * dn_fixed_div(length, LEAP_SECONDS), -LEAP_SPEED };
    game_sound(game_of(actor), ASSET_THROW, actor->position.x);
}

static const DnState *step_leaping(DnActor *actor)
{
    Foe *self = foe_of(actor);
    if (!self->mover.landed)
        return NULL;
    self->mover.velocity.x = 0;
    for (int way = -1; way <= 1; way += 2)
        foe_shoot(actor, &wave, (DnVec2){ 0, AXE_HEAD.y }, (DnVec2){ way * WAVE_SPEED, 0 });
    shake_the_hall(actor);
    return &stalking;
}

static void enter_dying(DnActor *actor)
{
    foe_play(actor, KING_CLIP_DIE);
    foe_of(actor)->look.speed = DN_FIXED_ONE;
    foe_of(actor)->count = 0;
    game_of(actor)->projectiles.count = 0;
    dn_music_stop(DN_FIX(0.3));
    dn_flash(DN_RGB(31, 31, 31), DN_FIX(1));
    stage_darken(&game_of(actor)->stage, DN_FIX(0.85), DN_FIX(0.5));
}

static const DnState *step_dying(DnActor *actor)
{
    Foe *self = foe_of(actor);
    Game *game = game_of(actor);
    if (self->mind.time > self->count * BURST_SECONDS) {
        DnRect body = dn_sprite_bounds(self->look.sprite);
        DnVec2 at = { actor->position.x + dn_fixed_from_int(game_roll(game, 64) - 32),
                      self->mover.feet.y + body.min.y / 128 * game_roll(game, 64) };
        effect_show(game, THINGS_CLIP_BURST, at);
        game_sound(game, self->count++ % 3 ? ASSET_HIT : ASSET_BONES, at.x);
    }
    return self->look.finished && game->hero.fighter.mover.floor ? &gone : NULL;
}

static void enter_gone(DnActor *actor)
{
    hero_act(&game_of(actor)->hero, WARDEN_CLIP_CHEER);
    stage_darken(&game_of(actor)->stage, 0, DN_FIX(1.5));
    dn_music_play(ASSET_DAWN_MUSIC, NULL);
}

static const DnState *step_gone(DnActor *actor)
{
    if (foe_of(actor)->mind.time > CHEER_SECONDS)
        game_of(actor)->outcome = OUTCOME_LEVEL_DONE;
    return NULL;
}

static const DnState asleep = { .enter = enter_asleep };
static const DnState roaring = { enter_roaring, .step = stalk_when_done };
static const DnState stalking = { enter_stalking, .step = step_stalking };
static const DnState smashing = { enter_smashing, .step = step_smashing };
static const DnState casting = { enter_casting, .step = step_casting };
static const DnState leaping = { enter_leaping, .step = step_leaping };
static const DnState dying = { enter_dying, .step = step_dying };
static const DnState gone = { enter_gone, .step = step_gone };

static const DnState *on_blow(DnActor *actor, Blow *blow)
{
    if (foe_of(actor)->mind.state == &asleep)
        blow->damage = 0;
    return NULL;
}

static const FoeKind kind = {
    ASSET_KING,       ASSET_ROAR,    { DN_FIX(16), .height = DN_FIX(110) },
    .energy = ENERGY, .score = 5000, .damage = 5,
    .body_damage = 1, .shadow = 30,  .swing_event = 1 << KING_EVENT_SWING,
    .first = &asleep, &dying,        on_blow
};

static DnResult start(DnActor *actor)
{
    actor->roam = DN_FIX(200); /* Awake all over his hall. */
    return foe_start(actor, &kind);
}

const DnBehaviour king = FOE_BEHAVIOUR("king", start, DN_FIX(150));

void king_wake(Game *game)
{
    DnActor *actor = dn_actor_find(game->actors, game->king);
    if (!actor)
        return;
    dn_machine_enter(&foe_of(actor)->mind, actor, &roaring);
    game_hint(game, "THE BARROW KING");
    dn_music_play(ASSET_KING_MUSIC, &(DnMusicDesc){ .loop = true });
}
