/* The hexer: keeps its distance and throws green fire, which can be ducked, blocked or cut. */
#include "foe.h"

#define SIGHT DN_FIX(190)
#define COMFORT DN_FIX(110)
#define RETREAT_SPEED DN_FIX(44)
#define REST_SECONDS DN_FIX(1.1)
#define BOLT_SPEED DN_FIX(170)
#define STEEPEST_AIM DN_FIX(80)
#define HAND DN_VEC2(24, 54)

static const Missile bolt_look = { THINGS_CLIP_BOLT, THINGS_CLIP_BURST };

const DnProjectileKind hex_bolt = {
    { DN_FIX(7), DN_FIX(5) }, .lifetime = DN_FIX(2.5), .damage = 2, .data = &bolt_look
};

static const DnState watching, resting, casting, reeling, dying;

static void enter_floating(DnActor *actor)
{
    dn_sequencer_keep(&foe_of(actor)->look, HEXER_CLIP_FLOAT);
}

static const DnState *step_watching(DnActor *actor)
{
    return foe_face_hero(actor) < SIGHT ? &casting : NULL;
}

static const DnState *step_resting(DnActor *actor)
{
    if (foe_face_hero(actor) < COMFORT)
        foe_walk(actor, -RETREAT_SPEED);
    return NULL;
}

static void enter_casting(DnActor *actor)
{
    foe_play(actor, HEXER_CLIP_CAST);
}

static const DnState *rest_when_done(DnActor *actor)
{
    return foe_of(actor)->look.finished ? &resting : NULL;
}

static const DnState *step_casting(DnActor *actor)
{
    if (foe_of(actor)->events & 1U << HEXER_EVENT_CAST) {
        DnVec2 way = foe_to_hero(actor);
        DnFixed fall = dn_mul_div(BOLT_SPEED, way.y, dn_max(dn_abs(way.x), COMFORT));
        foe_shoot(actor, &hex_bolt, HAND,
                  (DnVec2){ BOLT_SPEED, dn_clamp(fall, -STEEPEST_AIM, STEEPEST_AIM) });
        game_sound(game_of(actor), ASSET_SPELL, actor->position.x);
    }
    return rest_when_done(actor);
}

static void enter_reeling(DnActor *actor)
{
    foe_play(actor, HEXER_CLIP_HURT);
}

static void enter_dying(DnActor *actor)
{
    foe_play(actor, HEXER_CLIP_DIE);
    effect_show(game_of(actor), THINGS_CLIP_BURST, dn_vec3_xy(actor->position));
}

static const DnState watching = { enter_floating, .step = step_watching };
static const DnState resting = { enter_floating, step_resting, REST_SECONDS, &watching };
static const DnState casting = { enter_casting, .step = step_casting };
static const DnState reeling = { enter_reeling, .step = rest_when_done };
static const DnState dying = { enter_dying, .step = foe_step_dying };

static const DnState *on_blow(DnActor *actor, Blow *blow)
{
    foe_of(actor)->facing = -blow->way;
    return &reeling;
}

static const FoeKind kind = { ASSET_HEXER,      ASSET_SHRIEK, .energy = 6,           .score = 300,
                              .body_damage = 1, .shadow = 14, .recoil = DN_FIX(170), &watching,
                              &dying,           on_blow };

static DnResult start(DnActor *actor)
{
    return foe_start(actor, &kind);
}

const DnBehaviour hexer = FOE_BEHAVIOUR("hexer", start, DN_FIX(64));
