/* Where a player can stand, as a graph on a grid of columns. */
#pragma once

#include "compile/level/source.h"

#define WALK_WAYS 8
#define WALK_NOWHERE G_MAXUINT
#define WALK_MOST_SPACE 3.0F
#define WALK_LEAST_FLOOR_UP 0.6F /* Of a floor's normal: about 53 degrees. */

typedef struct Stand {
    Vec3 eye;
    float space; /* To the nearest wall at eye height, up to WALK_MOST_SPACE. */
    float toll;  /* The caller's: multiplies the cost of coming here. Starts at 1. */
    guint area;  /* Equal for stands that are joined: the lowest number among them. */
    guint next[WALK_WAYS];
} Stand;

/* The cheapest way from one stand to each of the others. */
typedef struct WalkStep {
    float cost;   /* INFINITY where there is none. */
    float length; /* Metres. */
    guint previous;
} WalkStep;

/* Returns an array of Stand, perhaps empty. */
GArray *walk_survey(const LevelSource *source);

/* Returns a step for each stand; free with g_free(). Ways keep off walls and avoid climbing. */
WalkStep *walk_from(const GArray *stands, guint start);

/* The level distance to the nearest wall, up to `most`. */
float walk_space(const Rays *rays, Vec3 eye, float most);

/* Whether a body can move straight from one point to the other. */
bool walk_is_clear(const Rays *rays, Vec3 from, Vec3 to);

static inline Stand *walk_stand(const GArray *stands, guint index)
{
    return &g_array_index(stands, Stand, index);
}
