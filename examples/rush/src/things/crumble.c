/* A platform that shakes when it is stood on, drops, and comes back. */
#include "thing.h"

#define SHAKE DN_DEGREES(1.5)

enum { SHAKING_STEPS = STEPS(0.6), DROPPING_STEPS = STEPS(1.2), AWAY_STEPS = STEPS(3.5) };

static DnResult crumble_start(DnActor *actor)
{
    thing_of(actor)->look = LOOK_CRUMBLE;
    actor->position.y -= actor->half_size.y;
    ((Swayer *)actor->state)->sway.home = actor->position;
    return DN_OK;
}

static void crumble_step(DnActor *actor)
{
    Swayer *self = actor->state;
    if (!self->thing.timer)
        return;
    int steps = game_of(actor)->step - self->thing.timer;
    int falling = dn_clamp(steps - SHAKING_STEPS, 0, DROPPING_STEPS);
    actor->position.y =
        self->sway.home.y - falling * falling * (GRAVITY / 2 / (STEPS_A_SECOND * STEPS_A_SECOND));
    self->thing.pitch = falling ? 0 : (DnAngle)(steps & 2 ? SHAKE : -SHAKE);
    self->thing.is_gone = falling == DROPPING_STEPS;
    if (steps > AWAY_STEPS) {
        self->thing = (Thing){ .look = LOOK_CRUMBLE };
        dn_actor_place(actor, self->sway.home, actor->yaw);
    }
}

static void crumble_touch(DnActor *actor, int player, bool entered)
{
    (void)entered;
    Game *game = game_of(actor);
    if (game->heroes[player].sprinter.riding == actor->solid && !thing_of(actor)->timer) {
        thing_of(actor)->timer = game->step;
        game_cue(game, CUE_DOOR, &game->heroes[player], actor->position);
    }
}

const DnBehaviour crumble = { "crumble",
                              { DN_FIX(2), DN_FIX(0.25), DN_FIX(2) },
                              DN_FIX(2.9),
                              .is_solid = true,
                              .state_size = sizeof(Swayer),
                              .start = crumble_start,
                              .step = crumble_step,
                              .touch = crumble_touch,
                              .draw = thing_draw };
