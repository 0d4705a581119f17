/* dn/path.h: lines through a level's entities, and actors that follow them. No hardware. */
#pragma once

#include <dn/actor.h>

typedef struct DnPathPoint {
    DnVec3 position;
    DnFixed distance; /* Metres along the path. */
    int entity;       /* Its index in the level, for dn_level_entity_number(). */
} DnPathPoint;

/** Up to 16 km long. It is a circuit if it ends within 10 cm of its start. */
typedef struct DnPath {
    const DnPathPoint *points;
    int count;
} DnPath;

/**
 * Joins the entities of one type, in order of name: `ent_path_lift`, `ent_path_lift.001` and so on
 * are of the type "path_lift". Returns DN_OK, DN_ERR_NOT_FOUND or DN_ERR_NO_RAM.
 */
DnResult dn_path_from_level(const DnLevel *level, const char *type, DnArena *arena, DnPath *out);

/** Metres to go round a circuit, or else there and back. */
DnFixed dn_path_lap(const DnPath *path);

/** The point that far along; a lap on, or back, is the same point. */
DnVec3 dn_path_at(const DnPath *path, DnFixed distance);

/**
 * The state of a moving platform, or of an enemy on patrol. Use the two functions below as a
 * behaviour's `start` and `step`, or call them from yours, whose state must then begin with this.
 */
typedef struct DnPatrol {
    DnPath path;
    DnFixed speed; /* Metres a second. */
    DnFixed start; /* Metres along the path at time 0. */
} DnPatrol;

/**
 * Takes the path whose type is in the entity's property `path`, or else the nearest whose type
 * starts with "path". It sets out from that path's nearest point, at the property `speed` or
 * else 3. Returns the errors of dn_path_from_level(), or DN_ERR_ARGUMENT if `state_size` is too
 * small.
 */
DnResult dn_patrol_start(DnActor *actor);

/** It goes by the actors' clock, so patrols keep time with each other while they sleep. */
void dn_patrol_step(DnActor *actor);
