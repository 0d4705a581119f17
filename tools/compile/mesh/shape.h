/* A figure's triangles as quads, within a budget. */
#pragma once

#include "compile/mesh/figure.h"

typedef struct Shape {
    GArray *quads;   /* Corners that stay together have the same `vertex`. */
    bool simplified; /* Then its UVs are only rough, and its look must be copied from the source. */
    float error;     /* How far it strays from the source, in metres. */
} Shape;

/* The source itself if that makes no more than `budget` quads; otherwise as shape_simplify(). */
Shape shape_make(const Figure *figure, guint budget);

/* At most `budget` quads, and perhaps none, on the source's own vertices. */
Shape shape_simplify(const Figure *figure, guint budget);

/* Joins what triangles it can without a visible change in any pose. `boldness` is normally 1. */
void shape_pair(const Figure *figure, GArray *quads, float boldness);

/* Cuts quads that depth sorting would draw in the wrong order, until there are `budget` at most. */
void shape_untangle(const Figure *figure, GArray *quads, guint budget);

/* Whether its corner normals differ from its own. */
bool quad_is_smooth(const Quad *quad);

/* Gives each corner the mean normal of the quads at its vertex that lie within `crease` radians. */
void quads_smooth(GArray *quads, float crease);
