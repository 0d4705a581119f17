/*
 * dn/view.h: cameras, viewports and light. Master SH-2 only.
 *
 * The world is right-handed, +y up, in metres. View space has +x right, +y down and +z ahead.
 */
#pragma once

#include <dn/frame.h>
#include <dn/matrix.h>

/** An opaque colour from three channels of 0 to 31. */
#define DN_RGB(red, green, blue) ((uint16_t)(0x8000 | (blue) << 10 | (green) << 5 | (red)))

#define DN_MAX_VIEWS 4

/** Pixels, from the screen's top left. */
typedef struct DnViewport {
    int16_t x, y, width, height;
} DnViewport;

/** With all angles 0 a camera looks along -z. Its pose is dn_matrix_from_pose's. */
typedef struct DnCamera {
    DnVec3 position;
    DnAngle yaw;         /* Positive turns left. */
    DnAngle pitch;       /* Positive looks up. */
    DnAngle roll;        /* Positive leans left. */
    DnAngle fov;         /* Across the viewport; kept within 20 to 140 degrees. 0: 70 degrees. */
    DnFixed near;        /* What is nearer is cut off. 0: 0.1 m. */
    DnFixed far;         /* Meshes wholly beyond it are left out. 0: 8,000 m, which is the most. */
    DnViewport viewport; /* Cut to the screen. A width of 0: the whole screen. */
    /*
     * A stereographic projection, which keeps shapes true at the edge of a wide view (of up to 120
     * degrees). Corners move, but VDP1's edges and VDP2's sky and floor stay straight.
     */
    bool fisheye;
} DnCamera;

/** Sets the camera's yaw and pitch so that it faces `target`. */
void dn_camera_look_at(DnCamera *camera, DnVec3 target);

/** Pixels from the eye to the picture: screen x = focal length * x / z. */
int dn_camera_focal_length(const DnCamera *camera);

/**
 * One directional light and the ambient light. They are added to a surface's colour, as VDP1 does
 * it: in each channel 16 changes nothing, less darkens and more brightens.
 */
typedef struct DnLight {
    DnVec3 direction; /* In which the light travels, in the world. Any length. */
    uint16_t colour;  /* DN_RGB of a surface that faces the light. */
    uint16_t ambient; /* DN_RGB of a surface in the shade. */
    /* How far the light reaches round: to a right angle (0), up to the very back (DN_FIXED_ONE). */
    DnFixed wrap;
} DnLight;

/** Lights the views begun from now on. NULL restores the default, a white sun. Not retained. */
void dn_light_set(const DnLight *light);

typedef struct DnView DnView;

/**
 * Adds a view to the frame, over those begun earlier. `camera` is not retained. The view lasts
 * until the frame ends. Halts beyond DN_MAX_VIEWS.
 */
DnView *dn_view_begin(DnFrame *frame, const DnCamera *camera);

/** The view's camera, with the defaults filled in. */
const DnCamera *dn_view_camera(const DnView *view);

/** From the world to view space. */
const DnMatrix *dn_view_matrix(const DnView *view);

/** False only if no part of the sphere can be seen. */
bool dn_view_sees(const DnView *view, DnVec3 centre, DnFixed radius);

/**
 * Finds a point's pixel, from the screen's top left. Returns false if the point is nearer than the
 * near plane or too far to the side for VDP1.
 */
bool dn_view_project(const DnView *view, DnVec3 point, int *x, int *y);
