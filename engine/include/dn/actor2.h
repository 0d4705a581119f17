/*
 * dn/actor2.h: the actors of dn/actor.h in a 2D world. Give dn_actors_make() a `map`. Lengths are
 * then pixels, z is 0, and `wake_distance` is 256 unless you set it. None may be `is_solid`.
 * No hardware.
 */
#pragma once

#include <dn/actor.h>

/**
 * Spawns an actor for each of the map's objects whose class is among `behaviours`, which ends with
 * NULL. Its box stands on the middle of the object's bottom edge. Stops at the first error of
 * dn_actor_spawn().
 */
DnResult dn_actors_populate2(DnActors *actors, const DnBehaviour *const *behaviours);

/** As dn_actor_spawn(), with the box standing on `feet`. */
DnResult dn_actor_spawn2(DnActors *actors, const DnBehaviour *behaviour, DnVec2 feet,
                         DnActor **out);

/**
 * Calls `draw2` for those whose `draw_radius` meets `view`, `blend` of the way through their last
 * step. They come by `order`, and those of one order always in the same sequence.
 */
void dn_actors_draw2(const DnActors *actors, DnCanvas *canvas, DnRect view, DnFixed blend);

/** Moves a player's body, for DnActors.players, to fill `box`. Call it once a step. */
void dn_body_move2(DnBody *body, DnRect box);

/** The same without passing what lies between. */
void dn_body_place2(DnBody *body, DnRect box);

/** The middle of the bottom of its box. */
DN_INLINE DnVec2 dn_actor_feet(const DnActor *actor)
{
    return (DnVec2){ actor->position.x, actor->position.y + actor->half_size.y };
}

/** For its own callbacks. */
DN_INLINE void dn_actor_set_feet(DnActor *actor, DnVec2 feet)
{
    actor->position = (DnVec3){ feet.x, feet.y - actor->half_size.y, 0 };
}
