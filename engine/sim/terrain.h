/* The grid of a terrain's edges, and how a circle meets them. */
#pragma once

#include "format/endian.h"
#include "format/terrain.h"

#include <dn/terrain.h>

/* Goes through the items of the cells that a box touches. One may come more than once. */
typedef struct DnNear {
    const DnTerrain *terrain;
    const uint16_t *next, *end;
    int first_column, last_column, row, last_row;
} DnNear;

DnNear dn_near_box(const DnTerrain *terrain, DnVec2 min, DnVec2 max);

DN_INLINE DnNear dn_near_point(const DnTerrain *terrain, DnVec2 point, DnFixed reach)
{
    return dn_near_box(terrain, (DnVec2){ point.x - reach, point.y - reach },
                       (DnVec2){ point.x + reach, point.y + reach });
}

/* Each gives NULL at the end. Edges are those that are solid on `layer`. */
const DnTerrainEdge *dn_near_edge(DnNear *near, int layer);
const DnTerrainGadget *dn_near_gadget(DnNear *near);

typedef struct DnTouch {
    DnFixed distance; /* From the point to the edge. */
    DnVec2 normal;    /* From the edge's nearest point; length 1. */
    DnVec2 face;      /* Square to the edge, on the point's side. It is `normal`, but at an end. */
    DnFixed height;   /* Of the point along `face`. */
} DnTouch;

/* Whether the edge is nearer than `reach`, which is under 128 pixels; if so, fills `touch`. */
bool dn_edge_touch(const DnTerrainEdge *edge, DnVec2 point, DnFixed reach, DnTouch *touch);

/* Whether a point near a one-way edge is on its solid side. */
bool dn_edge_faces(const DnTerrainEdge *edge, DnVec2 point);

/* Whether a short move from off any edge meets one that is solid from both sides. It is exact. */
bool dn_terrain_crosses(const DnTerrain *terrain, int layer, DnVec2 from, DnVec2 to);
