/* The parts of surface_merge(). Throughout, Corner.vertex is the welder's number. */
#pragma once

#include "compile/surface/split.h"
#include "compile/surface/weld.h"

typedef struct Merge {
    const GArray *materials;
    MergeOptions options;
    float tolerance;
    Welder *welder;
} Merge;

/* A polygon's plane and UV map, carried on past its edges. */
typedef struct Sheet {
    const Polygon *polygon;
    const Material *material;
    Vec3 gradient[2];
} Sheet;

Sheet sheet_of(const Merge *merge, const Polygon *polygon);
Vec2 sheet_uv(const Sheet *sheet, Vec3 position);

/* Whether `other` lies in the sheet, once `shift` (whole repeats) is added to its UVs. */
bool sheet_holds(const Merge *merge, const Sheet *sheet, const Polygon *other, Vec2 *shift);

bool merge_shading_matches(const Merge *merge, const Corner *a, const Corner *b);

/* Whether colour and normal are the same all over. */
bool merge_is_plain(const Merge *merge, const Polygon *polygon);

/* Removes shared edges for as long as that leaves convex polygons. */
void merge_join(const Merge *merge, GArray *polygons);

/* Divides plain polygons of one sheet afresh, into trapezoids whose bases run along `direction`. */
GArray *merge_sweep(const Merge *merge, const GArray *region, Vec3 direction);
