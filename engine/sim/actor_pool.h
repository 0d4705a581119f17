/*
 * Actors are filed by their middles in a grid that repeats, so a level may be of any size. Those
 * that step have a grid of their own, and those that reach beyond the next cell have a list.
 */
#pragma once

#include <dn/actor.h>

enum { DN_GRID_SIDE = 32 };

typedef enum DnActorGroup { DN_ACTORS_STILL, DN_ACTORS_STEPPING, DN_ACTOR_GROUPS } DnActorGroup;

typedef struct DnActorGrid {
    DnActor *cells[DN_GRID_SIDE][DN_GRID_SIDE];
    uint32_t filled[DN_GRID_SIDE]; /* For each row, a bit for each cell that is not empty. */
    DnActor *large;
} DnActorGrid;

typedef struct DnActorPool {
    DnActor *slots, *free;
    DnSolid *free_solids;
    DnActorId *due; /* Room for all: callbacks run from here, so that they may change the grids. */
    uint32_t step;
    DnActorGrid grids[DN_ACTOR_GROUPS];
} DnActorPool;

typedef void (*DnActorVisitor)(DnActor *actor, void *data);

/* Visits, once each, at least those that reach within `reach` of `point`. They must not be moved.
 */
void dn_actors_visit(const DnActors *actors, DnActorGroup group, DnVec3 point, DnFixed reach,
                     DnActorVisitor visit, void *data);

/* Call it after anything that may have moved or resized the actor. */
void dn_actor_refile(DnActor *actor);

/* As dn_actor_spawn(), from the behaviour, pose, size and entity of `model`. */
DnResult dn_actor_spawn_from(DnActors *actors, const DnActor *model, DnActor **out);

/* Where its last step began. One that sleeps has not moved. */
DN_INLINE DnVec3 dn_actor_last_position(const DnActor *actor)
{
    return actor->awake_step == actor->actors->pool->step ? actor->last_position : actor->position;
}

DN_INLINE DnFixed dn_actor_draw_radius(const DnActor *actor)
{
    DnVec3 half = actor->half_size;
    return actor->behaviour->draw_radius ? actor->behaviour->draw_radius : half.x + half.y + half.z;
}
