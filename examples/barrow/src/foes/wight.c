/* The wight: walks up, raises its shield, and strikes. The shield stops all but a low thrust. */
#include "foe.h"

#define SIGHT DN_FIX(210)
#define WALK_SPEED DN_FIX(52)
#define SWORD_REACH DN_FIX(60)
#define SHIELD_BOTTOM DN_FIX(26)
#define GUARD_SECONDS DN_FIX(0.6)
#define LUNGE_SPEED DN_FIX(140)

enum { GUARD_ODDS = 2 };

static const DnState waiting, rising, stalking, guarding, striking, reeling, dying;

static void enter_guard(DnActor *actor)
{
    foe_play(actor, WIGHT_CLIP_GUARD);
}

static bool sees_hero(DnActor *actor)
{
    return foe_face_hero(actor) < SIGHT && dn_abs(foe_to_hero(actor).y) < SIGHT / 2;
}

static const DnState *step_waiting(DnActor *actor)
{
    return sees_hero(actor) ? &stalking : NULL;
}

static void enter_rising(DnActor *actor)
{
    foe_face_hero(actor);
    foe_play(actor, WIGHT_CLIP_RISE);
    game_sound(game_of(actor), ASSET_RISE, actor->position.x);
    effect_show(game_of(actor), THINGS_CLIP_PUFF, dn_actor_feet(actor));
}

static const DnState *stalk_when_done(DnActor *actor)
{
    return foe_of(actor)->look.finished ? &stalking : NULL;
}

static void enter_stalking(DnActor *actor)
{
    foe_play(actor, WIGHT_CLIP_WALK);
}

static const DnState *step_stalking(DnActor *actor)
{
    if (!sees_hero(actor))
        return &waiting;
    if (foe_face_hero(actor) < SWORD_REACH)
        return game_roll(game_of(actor), GUARD_ODDS) == 0 ? &guarding : &striking;
    foe_walk(actor, WALK_SPEED);
    return NULL;
}

static void enter_striking(DnActor *actor)
{
    foe_face_hero(actor);
    foe_play(actor, WIGHT_CLIP_STRIKE);
}

static const DnState *step_striking(DnActor *actor)
{
    if (foe_of(actor)->events & 1U << WIGHT_EVENT_SWING)
        foe_walk(actor, LUNGE_SPEED);
    return stalk_when_done(actor);
}

static void enter_reeling(DnActor *actor)
{
    foe_play(actor, WIGHT_CLIP_HURT);
}

/* So that it cannot be cut down by one stroke after another. */
static const DnState *step_reeling(DnActor *actor)
{
    foe_face_hero(actor);
    return foe_of(actor)->look.finished ? &guarding : NULL;
}

static void enter_dying(DnActor *actor)
{
    foe_play(actor, WIGHT_CLIP_DIE);
}

static const DnState waiting = { enter_guard, .step = step_waiting };
static const DnState rising = { enter_rising, .step = stalk_when_done };
static const DnState stalking = { enter_stalking, .step = step_stalking };
static const DnState guarding = { enter_guard, .seconds = GUARD_SECONDS, .then = &striking };
static const DnState striking = { enter_striking, .step = step_striking };
static const DnState reeling = { enter_reeling, .step = step_reeling };
static const DnState dying = { enter_dying, .step = foe_step_dying };

static const DnState *on_blow(DnActor *actor, Blow *blow)
{
    const Foe *self = foe_of(actor);
    if (self->look.clip != WIGHT_CLIP_GUARD || blow->way == self->facing ||
        blow->point.y > self->mover.feet.y - SHIELD_BOTTOM)
        return &reeling;
    blow->damage = 0;
    return NULL;
}

static const FoeKind kind = {
    ASSET_WIGHT,           ASSET_BONES,      .energy = 7,  .score = 200,
    .damage = 3,           .body_damage = 1, .shadow = 17, .swing_event = 1 << WIGHT_EVENT_SWING,
    .recoil = DN_FIX(130), &waiting,         &dying,       on_blow
};

static DnResult start(DnActor *actor)
{
    return foe_start(actor, &kind);
}

const DnBehaviour wight = FOE_BEHAVIOUR("wight", start, DN_FIX(80));

DnActorId wight_raise(Game *game, DnVec2 near)
{
    DnActor *actor;
    if (dn_actor_spawn2(game->actors, &wight, stage_floor(&game->stage, near), &actor) != DN_OK)
        return (DnActorId){ 0 };
    dn_machine_enter(&foe_of(actor)->mind, actor, &rising);
    return actor->id;
}
