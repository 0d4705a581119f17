/* Finds which faces lie on the two sides of each edge. */
#pragma once

#include <glib.h>

/* A face's edge from its corner `corner` to the next. */
typedef struct Edge {
    guint from, to; /* Vertex numbers. */
    guint face, corner;
} Edge;

typedef struct Seam {
    Edge sides[2];
    float cost; /* The caller's. */
} Seam;

/* Pairs each Edge with those that run the other way. Reorders `edges`; returns Seams. */
GArray *seams_find(GArray *edges);

/* Cheapest first; equal ones keep their order. */
void seams_sort(GArray *seams);
