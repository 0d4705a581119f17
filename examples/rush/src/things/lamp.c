/* A light of some `colour` and `radius` that floats to `move` and back. */
#include "thing.h"

enum { BRIGHTEST = 14 }; /* Of a DnLamp's channels. */

typedef struct Lamp {
    Swayer swayer;
    DnFixed radius;
} Lamp;

static int lamp_channel(DnFixed share)
{
    return dn_fixed_round(dn_clamp(share, 0, DN_FIXED_ONE) * BRIGHTEST);
}

static DnResult lamp_start(DnActor *actor)
{
    DnVec3 colour = thing_vector(actor, "colour", DN_VEC3(1, 0.8, 0.4));
    thing_of(actor)->look = LOOK_LAMP;
    thing_of(actor)->value =
        DN_RGB(lamp_channel(colour.x), lamp_channel(colour.y), lamp_channel(colour.z));
    ((Lamp *)actor->state)->radius = thing_number(actor, "radius", DN_FIX(7));
    sway_start(actor, DN_FIX(4));
    return DN_OK;
}

static void lamp_step(DnActor *actor)
{
    Game *game = game_of(actor);
    sway_step(actor);
    if (game->lamp_count < MOST_LAMPS)
        game->lamps[game->lamp_count++] =
            (DnLamp){ actor->position, ((Lamp *)actor->state)->radius, thing_of(actor)->value };
}

const DnBehaviour lamp = { "lamp",
                           { DN_FIX(0.3), DN_FIX(0.3), DN_FIX(0.3) },
                           .state_size = sizeof(Lamp),
                           .start = lamp_start,
                           .step = lamp_step,
                           .draw = thing_draw };
