/* Evenly spread points and directions. No random numbers: results repeat exactly. */
#pragma once

#include "import/polygon.h"

typedef struct SurfacePoint {
    Vec3 position, normal;
    guint polygon;
} SurfacePoint;

/*
 * About `count` SurfacePoint, spread by area over the parts of `polygons` inside `within`. Each
 * stands for `*area_each` of surface; that may be NULL.
 */
GArray *sample_surface(const GArray *polygons, Box within, guint count, float *area_each);

/* The nth of an endless sequence that fills the unit square evenly. */
Vec2 sample_square(guint n);

/* The nth of `count` points in the unit disc, from the centre outwards. */
Vec2 sample_disc(guint n, guint count);

/* The nth of `count` unit vectors, from straight up to straight down. */
Vec3 sample_sphere(guint n, guint count);

/* Two unit vectors at right angles to `normal` and each other. */
void sample_tangents(Vec3 normal, Vec3 tangents[2]);

/* The value that `share` of the floats in `values` are below; sorts them. `fallback` if none. */
float sample_quantile(GArray *values, float share, float fallback);

static inline GArray *floats_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(float));
}

static inline void floats_add(GArray *values, float value)
{
    g_array_append_val(values, value);
}
