/* What lies at a place in a level. `reach` is in the level's pixels. */
#pragma once

#include "studio/selection.h"
#include "terrain/decor.h"

typedef enum PickKind {
    PICK_NOTHING,
    PICK_IN_HANDLE,
    PICK_OUT_HANDLE,
    PICK_POINT,
    PICK_OBJECT,
    PICK_EDGE,
    PICK_INSIDE,
} PickKind;

typedef struct Pick {
    PickKind kind;
    Item item;
    float t; /* Along an edge. */
} Pick;

/* With more points selected, their handles are neither shown nor picked. */
enum { PICK_MAX_HANDLED_POINTS = 32 };

/* In the order of PickKind. `decor` must be up to date with the level. */
Pick pick_at(const TerrainLevel *level, const Decor *decor, const Selection *selection, Vec2 at,
             float reach);

Pick pick_edge(const TerrainLevel *level, const Decor *decor, Vec2 at, float reach);

/* The nearest point within reach that `except` does not hold. */
Pick pick_point(const TerrainLevel *level, const Selection *except, Vec2 at, float reach);

/* The nearest segment, if it is nearer than `*distance`, which it then sets; or NULL. */
const Segment *pick_segment(const Geometry *geometry, Vec2 at, float *distance);
