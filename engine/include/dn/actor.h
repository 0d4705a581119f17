/*
 * dn/actor.h: the things in a level: collectables, enemies, triggers and platforms. No hardware: it
 * gives the same bits on a PC. A step of a game is dn_actors_step(), the players' own steps, then
 * dn_actors_touch(). Callbacks may spawn, move and remove any actor, except while drawing.
 */
#pragma once

#include <dn/arena.h>
#include <dn/level.h>
#include <dn/vector2.h>
#include <dn/world.h>

#define DN_MAX_PLAYERS 8

typedef struct DnActor DnActor;
typedef struct DnActors DnActors;
typedef struct DnCanvas DnCanvas;
typedef struct DnMap DnMap;

/** Stays safe after its actor is removed. Zero is no actor. */
typedef struct DnActorId {
    uint16_t index, generation;
} DnActorId;

/** What one kind of actor does. Any callback may be NULL; without `step`, it costs almost nothing.
 */
typedef struct DnBehaviour {
    const char *type;    /* The level's entities of this type become such actors. May be NULL. */
    DnVec3 half_size;    /* Of the box that is touched. 0: its entity's bounds. */
    DnFixed draw_radius; /* Round all that `draw` draws. 0: round the box. */
    uint16_t state_size; /* Bytes of DnActor.state. */
    bool is_solid;       /* The box is then a DnSolid, which moves and turns with the actor. */
    uint8_t surface;     /* That solid's. */
    bool never_sleeps;

    DnResult (*start)(DnActor *actor); /* An error undoes the spawn. */
    void (*step)(DnActor *actor);
    /* In each step that a player meets the box, even in passing. `entered`: it did not in the last.
     */
    void (*touch)(DnActor *actor, int player, bool entered);
    void (*draw)(const DnActor *actor, DnView *view, const DnMatrix *pose);

    /* For dn/actor2.h. `centre` is the middle of its box. */
    void (*draw2)(const DnActor *actor, DnCanvas *canvas, DnVec2 centre);
    int8_t order; /* Higher is drawn later. */
} DnBehaviour;

struct DnActor {
    /* Its own callbacks may set these four. Others use dn_actor_place(). */
    DnVec3 position; /* The middle of its box. */
    DnAngle yaw;
    DnVec3 half_size;
    DnFixed roam; /* Wakes it this many metres earlier. */

    const DnBehaviour *behaviour;
    DnActors *actors;
    void *state;    /* Starts as zeros. */
    DnSolid *solid; /* Or NULL. */
    DnActorId id;
    int entity; /* Its index in the level, for dn_level_entity_number(); or -1. */

    /* The rest is private. */
    DnActor *next, **link;
    DnVec3 last_position;
    DnAngle last_yaw;
    uint8_t touching, was_touching;
    bool has_slept;
    uint32_t awake_step, touch_step;
    DnFixed reach;
};

typedef struct DnActorsDesc {
    const DnLevel *level;  /* May be NULL. */
    void *game;            /* For the callbacks. */
    uint16_t capacity;     /* Actors at once, of about 100 bytes and their state. 0: 256. */
    uint16_t solids;       /* How many of them may be solid. 0: 32. */
    uint16_t state_size;   /* The largest behaviour's. 0: 16. */
    DnFixed wake_distance; /* Metres from a player along each axis, up to 8,000. 0: 50. */
    DnArena *arena;        /* Required. Paths are kept there too. */
    const DnMap *map;      /* Makes the world 2D: see dn/actor2.h. */
} DnActorsDesc;

struct DnActors {
    const DnBody *players[DN_MAX_PLAYERS]; /* Yours to set, and retained. NULL: not playing. */
    DnWorld world;                         /* The level and the solids that are awake. */
    DnActorsDesc desc;
    DnFixed seconds; /* The length of this step. */
    uint32_t time;   /* The sum of all steps, as 16.16. It wraps after 18 hours. */
    int count, awake_count;
    struct DnActorPool *pool; /* Private. */
};

/** DN_OK or DN_ERR_NO_RAM. On failure *out is NULL and nothing stays allocated. */
DnResult dn_actors_make(const DnActorsDesc *desc, DnActors **out);

/**
 * Spawns an actor for each of the level's entities whose type is among `behaviours`, which ends
 * with NULL. Stops at the first error of dn_actor_spawn().
 */
DnResult dn_actors_populate(DnActors *actors, const DnBehaviour *const *behaviours);

/**
 * `behaviour` is retained, and `out` may be NULL. Returns DN_OK, DN_ERR_FULL, DN_ERR_ARGUMENT if
 * its state is over the pool's `state_size`, or the error of its `start`. It first steps in the
 * next step.
 */
DnResult dn_actor_spawn(DnActors *actors, const DnBehaviour *behaviour, DnVec3 position,
                        DnAngle yaw, DnActor **out);

/** Do not use the pointer again. */
void dn_actor_remove(DnActor *actor);

/** NULL once it has been removed. */
DnActor *dn_actor_find(const DnActors *actors, DnActorId id);

/** Puts it somewhere without passing what lies between. */
void dn_actor_place(DnActor *actor, DnVec3 position, DnAngle yaw);

/** Finds up to `capacity` actors whose boxes come within `reach` along each axis. Returns how many.
 */
int dn_actors_near(const DnActors *actors, DnVec3 point, DnFixed reach, DnActorId *found,
                   int capacity);

/** Steps the actors that are near a player, once each, solid ones first. */
void dn_actors_step(DnActors *actors, DnFixed seconds);

/** Calls `touch` for all that each player met in its last move. Boxes do not turn for this. */
void dn_actors_touch(DnActors *actors);

/** Draws those that `view` may see, awake or not, `blend` of the way through their last step. */
void dn_actors_draw(const DnActors *actors, DnView *view, DnFixed blend);
