/* The unit of geometry in the compilers: convex, planar, and with one affine UV map. */
#pragma once

#include "import/image.h"

#define POLYGON_MAX_CORNERS 12

typedef struct Corner {
    Vec3 position;
    Vec3 normal;  /* Unit length; the polygon's own where the file has none. */
    Vec2 uv;      /* As image_sample() takes it: v runs down the image. */
    Rgba colour;  /* Multiplies the material; white where the file has none. */
    guint vertex; /* Which of the file's vertices this is; means nothing after a cut or merge. */
} Corner;

/* A plain value: copy it freely, and keep many in a GArray. */
typedef struct Polygon {
    guint material; /* Index into Scene.materials. */
    guint node;     /* Index into Scene.nodes: the object that it belongs to. */
    guint tag;      /* The caller's; 0 from the importer. Only equal tags are ever merged. */
    guint count;
    Vec3 normal;                         /* Unit length. */
    Corner corners[POLYGON_MAX_CORNERS]; /* Counter-clockwise seen from the front. */
} Polygon;

static inline GArray *polygons_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Polygon));
}

/* Points along the front normal, and is as long as the polygon's area. */
Vec3 corners_area_vector(const Corner *corners, guint count);

float polygon_area(const Polygon *polygon);
Box polygon_bounds(const Polygon *polygon);
Vec3 polygon_centre(const Polygon *polygon);

Corner corner_lerp(const Corner *a, const Corner *b, float t);

/* How UV changes along a polygon: u(p) = u(q) + dot(p - q, gradient[0]), and so for v. */
void polygon_uv_gradients(const Polygon *polygon, Vec3 gradient[2]);
