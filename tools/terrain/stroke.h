/* A segment as one layer sees it: part of a run of edges whose angles that layer takes. */
#pragma once

#include "base/vec2.h"
#include "terrain/canvas.h"

/* What lies before a stroke, or after it. */
typedef struct RunEnd {
    float distance; /* To the run's end; INFINITY if that is too far to matter. */
    int shift;      /* How much longer the art gets there. */
    bool convex;    /* Whether the outline turns inwards there, or stops. */
    Vec2 way;       /* Of the next segment, away from this one; zero if the run ends here. */
} RunEnd;

/* It goes clockwise round the shape; a pillar's goes down. */
typedef struct Stroke {
    Vec2 from, to;
    Vec2 way, outward; /* Length 1. */
    bool steep;        /* It is sheared along y, not x. */
    float length;      /* If sheared, along that axis. */
    RunEnd ends[2];
} Stroke;

/* The layer's strokes near the canvas, in a fixed order. */
GArray *strokes_near(const Canvas *canvas, const ProfileLayer *layer);

/* Holds `changed`, and every segment whose stroke may differ because of those `near` it. */
Area strokes_affected(const Geometry *geometry, const ProfileLayer *layer, Area changed,
                      const GArray *near);

/*
 * The picture for the place `along` from the stroke's start, and its column: a cap's, or else the
 * body's at the world coordinate `phase`. NULL beyond the run's shifted ends.
 */
const Art *stroke_art(const Stroke *stroke, const ProfileLayer *layer, float along, int phase,
                      int *column);

/* How far the art goes on past the stroke's start (0) or end (1). */
static inline float stroke_overrun(const Stroke *stroke, int end)
{
    return stroke->ends[end].distance == 0 ? (float)MAX(stroke->ends[end].shift, 0) : 0;
}
