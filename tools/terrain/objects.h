/* The types of object that Dione itself acts on. Any other type is the game's own. */
#pragma once

#include "terrain/level.h"

typedef struct ObjectProperty {
    const char *key, *preset;
    const char *choices; /* Like "a b keep"; NULL for a number from `min` to `max`. */
    int min, max;
    const char *help;
} ObjectProperty;

typedef struct ObjectType {
    const char *name, *help;
    const ObjectProperty *properties; /* Ends with { 0 }. */
} ObjectType;

/*
 * Ends with { 0 }.
 *
 *   start    Where the hero's feet begin.
 *   spring   Its base is at the point. `angle` (degrees clockwise from up), `power` (pixels a
 * second). switch   An upright line of `height`, centred on the point. Crossing it leftwards gives
 * the layer `left`, and rightwards `right`; with `grounded`, not in the air.
 */
extern const ObjectType object_types[];

/* NULL for a type of the game's. */
const ObjectType *object_type_find(const char *name);

/* A built-in property, or its preset: the number, or the index of the choice. Errors cite `path`.
 */
gboolean object_value(const TerrainObject *object, const char *key, double *value, const char *path,
                      GError **error);

/* Whether every built-in property of the object has a value that is allowed. */
gboolean object_check(const TerrainObject *object, const char *path, GError **error);
