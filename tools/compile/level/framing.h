/* Guesses about a file whose units, up direction and extent are unknown. All in the file's units.
 */
#pragma once

#include "compile/level/source.h"

/* As the option `up` lists them. */
typedef enum Up { UP_AUTO, UP_Y, UP_Z, UP_MINUS_Y, UP_MINUS_Z } Up;

/* UP_Y unless that is plainly wrong. */
Up framing_guess_up(const Scene *scene);

/* The turn that makes `up` point along +y. */
Transform framing_upright(Up up);

/* Tags the faces of a box or dome that hangs far round the whole level as ROLE_SKY. */
bool framing_find_sky_box(Scene *scene);

/*
 * Looks for a level sheet several times as wide as all that stands on it. If there is one, fills
 * `ground` and gives the bounds of the rest.
 */
bool framing_find_ground(const Scene *scene, GroundPlane *ground, Box *rest);

/* `bounds` without stray faces far from all the others. */
Box framing_trim(const Scene *scene, Box bounds);

/* Metres to a unit. `*reason` is a constant text for the report, or NULL for 1. */
float framing_guess_scale(const Scene *scene, Box region, const char **reason);

static inline Polygon *scene_polygon(const Scene *scene, guint index)
{
    return &g_array_index(scene->polygons, Polygon, index);
}
