/* An edge as a cubic Bezier curve. */
#pragma once

#include "base/vec2.h"
#include "terrain/level.h"

typedef struct Cubic {
    Vec2 p[4];
} Cubic;

static inline Vec2 point_position(const TerrainPoint *point)
{
    return (Vec2){ (float)point->x, (float)point->y };
}

static inline bool point_has_handles(const TerrainPoint *point)
{
    return point->in_x || point->in_y || point->out_x || point->out_y;
}

static inline bool edge_is_straight(const TerrainPoint *from, const TerrainPoint *to)
{
    return !from->out_x && !from->out_y && !to->in_x && !to->in_y;
}

/* Whether there are points enough for a line, or to enclose something. */
bool contour_has_substance(const GArray *points, bool open);

/* A straight edge is walked at an even pace. */
Cubic edge_cubic(const TerrainPoint *from, const TerrainPoint *to);

/* Gives the edge the handles of `cubic`. Its ends stay. */
void edge_set_handles(TerrainPoint *from, TerrainPoint *to, Cubic cubic);

Vec2 cubic_at(Cubic cubic, float t);

/* The stretch from `start` to `end`, which may run backwards. */
Cubic cubic_part(Cubic cubic, float start, float end);

/* The t, from 0 to 1, that comes nearest to `target`. */
float cubic_nearest(Cubic cubic, Vec2 target);
