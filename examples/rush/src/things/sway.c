#include "thing.h"

#define SHORTEST_PERIOD DN_FIX(0.25)

void sway_start(DnActor *actor, DnFixed period)
{
    period = dn_max(thing_number(actor, "period", period), SHORTEST_PERIOD);
    ((Swayer *)actor->state)->sway =
        (Sway){ actor->position, thing_vector(actor, "move", (DnVec3){ 0 }),
                (uint32_t)dn_divide_wide((1LL << 48) / STEPS_A_SECOND, period),
                (uint32_t)thing_number(actor, "phase", 0) << 16 };
}

DnAngle sway_angle(const DnActor *actor, int step)
{
    const Sway *sway = &((const Swayer *)actor->state)->sway;
    return (DnAngle)(((uint32_t)step * sway->rate + sway->phase) >> 16);
}

void sway_step(DnActor *actor)
{
    const Sway *sway = &((const Swayer *)actor->state)->sway;
    DnFixed share = (DN_FIXED_ONE - dn_cos(sway_angle(actor, game_of(actor)->step))) >> 1;
    actor->position = moved(sway->home, sway->move, share);
}
