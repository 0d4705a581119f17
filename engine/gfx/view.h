/* A view, as the renderers see it. The master fills it in; work items only read it. */
#pragma once

#include "format/vdp1.h"

#include <dn/view.h>

/* Light, as a Gouraud colour, for each cosine from -1 to 1 between a normal and the light. */
enum { DN_RAMP_STEPS = 64 };

typedef struct DnRamp {
    _Alignas(4) uint16_t colours[DN_RAMP_STEPS];
} DnRamp;

/* A stretch of the command list: the links of its first and last command, or 0 if it is empty. */
typedef struct DnChain {
    uint16_t first, last;
} DnChain;

/* Says which slot the sphere, in the world, is to be drawn in. */
typedef int (*DnPlacer)(void *data, DnVec3 centre, DnFixed radius);

struct DnView {
    DnFrame *frame;
    DnMatrix matrix; /* From the world to view space. */
    DnCamera camera; /* Without zeros for defaults. */
    /* Screen coordinates in a view's commands count from the viewport's centre. */
    int32_t focal_length, half_width, half_height; /* Pixels. */
    /* The halves of what is seen, before any lens bends it: outcodes go by these. */
    int32_t seen_width, seen_height;
    int32_t lens_rate; /* 0 unless the camera is a fisheye: see gfx/lens.h. */
    /* Inward unit normals of the side planes: (+-x, 0, z) and (0, +-y, z). */
    DnFixed side_x, side_xz, side_y, side_yz;
    uint16_t mode;      /* DN_MODE_ bits that each of the view's commands must have. */
    DnFixed coarseness; /* Multiplies how far a model's simpler version may stray. */

    /* The rotation as a DnProjector's rows have it, but in 8.24. */
    int32_t projection[3][3];

    DnVec3 to_light; /* In the world; length 1. */
    DnRamp ramp;

    /* Private to gfx/list/. */
    DnChain *runs;
    struct DnSortGroup **groups;
    int slot_count;
    DnChain only_run;
    struct DnSortGroup *only_group;
    DnPlacer placer;
    void *placer_data;
};

typedef enum DnVisibility {
    DN_HIDDEN,
    DN_PARTLY_VISIBLE,
    DN_WHOLLY_VISIBLE, /* Inside the near and side planes. */
} DnVisibility;

/* `centre` is in view space. */
DN_INLINE DnVisibility dn_view_classify(const DnView *view, DnVec3 centre, DnFixed radius)
{
    if (centre.z < -radius || centre.z - radius > view->camera.far)
        return DN_HIDDEN;
    DnFixed inside_x =
        dn_fixed_mul(centre.z, view->side_xz) - dn_fixed_mul(dn_abs(centre.x), view->side_x);
    DnFixed inside_y =
        dn_fixed_mul(centre.z, view->side_yz) - dn_fixed_mul(dn_abs(centre.y), view->side_y);
    DnFixed inside = dn_min(dn_min(inside_x, inside_y), centre.z - view->camera.near);
    if (inside < -radius)
        return DN_HIDDEN;
    return inside >= radius ? DN_WHOLLY_VISIBLE : DN_PARTLY_VISIBLE;
}

/* A point as DnCommand.corners holds it. */
DN_INLINE uint32_t dn_pack_point(int32_t x, int32_t y)
{
    uint32_t packed = (uint32_t)y << 16;
    if (__builtin_constant_p(y))
        return (uint32_t)x << 16 | (uint16_t)y;
    __asm__("xtrct %1, %0" : "+r"(packed) : "r"(x));
    return packed;
}

/* The pixel from which the view's coordinates count. */
DN_INLINE DnPoint dn_view_origin(const DnView *view)
{
    DnViewport port = view->camera.viewport;
    return (DnPoint){ (int16_t)(port.x + port.width / 2), (int16_t)(port.y + port.height / 2) };
}

/* Sets VDP1's user clip to the viewport. */
DnCommand dn_view_clip_command(const DnView *view);

/* The frame's views so far. */
DnView *dn_views(int *count);
void dn_views_reset(void);

/* Gives a view the light that is set. */
void dn_light_apply(DnView *view);
