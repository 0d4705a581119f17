/*
 * dn/road.h: a ground's paths, drawn by VDP1 as a textured road that has depth. Master SH-2 only.
 *
 * A path runs along the middle of its road, where the sprites stand. The back edge is further from
 * the eye and scrolls more slowly; the front edge is nearer, and a face hangs from it.
 */
#pragma once

#include <dn/ground.h>
#include <dn/vdp1.h>

typedef struct DnRoad DnRoad;

/**
 * The pictures are `texture` assets, and any may be 0. Each is laid at about its own size, and its
 * frames follow each other along the path. Only those of 16 colours are shaded.
 */
typedef struct DnRoadDesc {
    const DnGround2 *ground; /* Required. */
    const char *look;        /* It draws the paths that have this look. NULL: "ground". Retained. */
    DnAssetId top;           /* Floors, with the back edge at the top. */
    DnAssetId edge;          /* The face's first row. */
    DnAssetId fill;          /* The rest of the face, and walls and ceilings. */
    DnFixed back, front;     /* The scale at each edge, from 1/4 to 2. 0: 0.8 and 1.15. */
    DnFixed thickness;       /* Pixels: makes an open path a slab, with ends and an underside. */
    int16_t horizon;         /* The line of the screen that is level with the eye. 0: 64. */
    DnArena *arena;          /* NULL: the scene's, in high RAM. It takes 32 bytes a tile. */
} DnRoadDesc;

/**
 * Cuts the paths into tiles. Returns DN_OK, DN_ERR_NO_RAM, DN_ERR_ARGUMENT if there is no picture
 * or a scale is out of range, or an error of dn_texture_find(). On failure *out is NULL.
 */
DnResult dn_road_make(const DnRoadDesc *desc, const DnRoad **out);

/**
 * Adds what `camera` sees to DN_LAYER_BACK: over roads drawn earlier, and under canvases. What the
 * list has no room for is left out.
 */
void dn_road_draw(DnFrame *frame, const DnRoad *road, DnCamera2 camera);

/**
 * Where in the world to draw a sprite so that it seems to stand behind or before `point` of a path,
 * at a `scale` between the road's `back` and `front`.
 */
DnVec2 dn_road_place(const DnRoad *road, DnCamera2 camera, DnVec2 point, DnFixed scale);
