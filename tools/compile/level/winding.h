/* A convex polygon's outline alone, for the analysis that cuts millions of them. */
#pragma once

#include "compile/surface/surface.h"

#define WINDING_MAX_POINTS 32

typedef struct Winding {
    int count;
    Vec3 points[WINDING_MAX_POINTS];
} Winding;

void winding_from_polygon(Winding *winding, const Polygon *polygon);

/* The part of `plane` inside `box`; false if there is none. */
bool winding_from_plane(Winding *winding, Plane plane, Box box);

/* Points within `epsilon` of the plane count as on it. */
Side winding_side(const Winding *winding, Plane plane, float epsilon);

/*
 * Keeps the part in front of `plane` or on it; false if there is none. A winding that has no room
 * for another point stays whole, so the result is never too small.
 */
bool winding_clip(Winding *winding, Plane plane);
bool winding_clip_to_box(Winding *winding, Box box);

float winding_area(const Winding *winding);
Box winding_bounds(const Winding *winding);

static inline float plane_height(Plane plane, Vec3 point)
{
    return vec3_dot(plane.normal, point) - plane.distance;
}

static inline Plane plane_flipped(Plane plane)
{
    return (Plane){ vec3_scale(plane.normal, -1), -plane.distance };
}

/* Faces along +x, +y or +z. */
static inline Plane plane_on_axis(int axis, float position)
{
    Plane plane = { .distance = position };
    plane.normal.axis[axis] = 1;
    return plane;
}

static inline Box box_grown(Box box, float margin)
{
    Vec3 all = vec3(margin, margin, margin);
    return (Box){ vec3_sub(box.min, all), vec3_add(box.max, all) };
}

static inline bool box_holds(Box box, Vec3 point)
{
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y &&
           point.y <= box.max.y && point.z >= box.min.z && point.z <= box.max.z;
}

/* How far in front of `plane` the box reaches. */
static inline float box_reach(Box box, Plane plane)
{
    float sum = -plane.distance;
    for (int i = 0; i < 3; i++)
        sum += MAX(box.min.axis[i] * plane.normal.axis[i], box.max.axis[i] * plane.normal.axis[i]);
    return sum;
}

static inline Box box_common(Box a, Box b)
{
    for (int i = 0; i < 3; i++) {
        a.min.axis[i] = MAX(a.min.axis[i], b.min.axis[i]);
        a.max.axis[i] = MIN(a.max.axis[i], b.max.axis[i]);
    }
    return a;
}

/* The longer of its two level sides. */
static inline float box_width(Box box)
{
    return MAX(box.max.x - box.min.x, box.max.z - box.min.z);
}

/* The longest of its sides. */
static inline float box_length(Box box)
{
    return MAX(box_width(box), box.max.y - box.min.y);
}
