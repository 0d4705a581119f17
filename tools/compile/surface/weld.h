/* Gives one number to points that are the same but for rounding. */
#pragma once

#include "import/polygon.h"

typedef struct Welder Welder;

/* `tolerance` is above 0. */
Welder *welder_new(float tolerance);
void welder_free(Welder *welder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Welder, welder_free)

/* The number of the first point within tolerance on every axis; a new point's is the next from 0.
 */
guint welder_add(Welder *welder, Vec3 point);

Vec3 welder_point(const Welder *welder, guint number);
guint welder_count(const Welder *welder);

/* A distance that is noise in a model whose edges are these long (floats; reordered). */
float weld_tolerance(GArray *edge_lengths);
