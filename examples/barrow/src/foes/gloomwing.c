/* The gloomwing: hovers out of reach, shrieks, and swoops through the height of the hero's head. */
#include "foe.h"

#define SIGHT DN_FIX(190)
#define STATION DN_FIX(112) /* Where it hovers: this far to the side of the hero, and above. */
#define FLY_SPEED DN_FIX(110)
#define HOVER_SECONDS DN_FIX(1.3)
#define SWOOP_SECONDS DN_FIX(1.3)
#define SWOOP_SPEED DN_FIX(170)
#define SWOOP_DIVE DN_FIX(150) /* Downward at first, and as fast upward at the end. */
#define DEATH_TOSS DN_FIX(200)

static const DnState roosting, hovering, swooping, dying;

static void enter_flying(DnActor *actor)
{
    dn_sequencer_keep(&foe_of(actor)->look, GLOOMWING_CLIP_FLY);
}

static const DnState *step_roosting(DnActor *actor)
{
    return foe_face_hero(actor) < SIGHT ? &hovering : NULL;
}

static const DnState *step_hovering(DnActor *actor)
{
    Foe *self = foe_of(actor);
    foe_face_hero(actor);
    DnVec2 way = dn_vec2_sub(foe_to_hero(actor), (DnVec2){ self->facing * STATION, STATION });
    self->mover.velocity = (DnVec2){ dn_clamp(2 * way.x, -FLY_SPEED, FLY_SPEED),
                                     dn_clamp(2 * way.y, -FLY_SPEED, FLY_SPEED) };
    if (self->events & 1U << GLOOMWING_EVENT_FLAP)
        game_sound(game_of(actor), ASSET_FLAP, actor->position.x);
    return NULL;
}

static void enter_swooping(DnActor *actor)
{
    foe_play(actor, GLOOMWING_CLIP_DIVE);
    game_sound(game_of(actor), ASSET_SHRIEK, actor->position.x);
}

static const DnState *step_swooping(DnActor *actor)
{
    Foe *self = foe_of(actor);
    DnAngle phase = (DnAngle)dn_mul_div(self->mind.time, DN_HALF_TURN, SWOOP_SECONDS);
    self->mover.velocity =
        (DnVec2){ self->facing * SWOOP_SPEED, dn_fixed_mul(SWOOP_DIVE, dn_cos(phase)) };
    if (phase > DN_QUARTER_TURN)
        enter_flying(actor);
    return NULL;
}

static void enter_dying(DnActor *actor)
{
    foe_play(actor, GLOOMWING_CLIP_DIE);
    foe_of(actor)->mover.velocity.y = -DEATH_TOSS;
}

static const DnState roosting = { enter_flying, .step = step_roosting };
static const DnState hovering = { enter_flying, step_hovering, HOVER_SECONDS, &swooping };
static const DnState swooping = { enter_swooping, step_swooping, SWOOP_SECONDS, &hovering };
static const DnState dying = { enter_dying, .step = foe_step_dying };

static const FoeKind kind = { ASSET_GLOOMWING, ASSET_SHRIEK, { .height = DN_FIX(8) },
                              .flies = true,   .energy = 1,  .score = 150,
                              .damage = 2,     .shadow = 14, .recoil = DN_FIX(90),
                              &roosting,       &dying,       NULL };

static DnResult start(DnActor *actor)
{
    return foe_start(actor, &kind);
}

const DnBehaviour gloomwing = FOE_BEHAVIOUR("gloomwing", start, DN_FIX(72));
