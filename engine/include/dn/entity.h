/*
 * dn/entity.h: something that the artist placed in a level, a map or a terrain.
 *
 * Each of those numbers its entities from 0, and has the same calls for them: _entity_count,
 * _entity, _entity_number and _entity_text. An index that names none, as may one that a game kept
 * over a live reload, gives DN_NO_ENTITY, which has no properties.
 */
#pragma once

#include <dn/vector.h>
#include <stdbool.h>

/** Its text lives as long as the asset. In 2D, lengths are pixels and z is 0. */
typedef struct DnEntity {
    const char *type; /* Lower case, without prefix or number: "ent_Ring.004" is a "ring". */
    const char *name; /* As in the file. */
    DnVec3 position;
    DnAngle yaw, pitch;
    DnVec3 min, max; /* Its bounds: a trigger's volume. */
    bool is_trigger;
} DnEntity;

#define DN_NO_ENTITY ((DnEntity){ .type = "", .name = "" })
