/* Ray casting against polygons, through Embree. Queries are safe from several threads. */
#pragma once

#include "import/scene.h"

typedef struct Rays Rays;

typedef struct Ray {
    Vec3 origin;
    Vec3 direction; /* Unit length. */
    float near;
    float far;       /* May be INFINITY. */
    bool skip_backs; /* Passes through one-sided faces from behind, as a picture does. */
    bool one_sided;  /* Takes two-sided faces as one-sided too, to tell inside from outside. */
    bool skip_glass; /* Passes through translucent faces, as light does. */
    bool fill_holes; /* Stops at a cut-out's holes too, as a body does. */
} Ray;

typedef struct RayHit {
    guint polygon; /* Index into the array that rays_new() was given. */
    float distance;
    Vec3 normal; /* The polygon's, turned to face the ray. */
    bool back;   /* The ray met a one-sided face from behind. */
} RayHit;

/*
 * `polygons` holds Polygon, and may be empty; `materials` is Scene.materials. Both must outlive the
 * result, unchanged.
 */
Rays *rays_new(const GArray *polygons, const GArray *materials);
void rays_free(Rays *rays);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rays, rays_free)

bool rays_first_hit(const Rays *rays, Ray ray, RayHit *hit);
bool rays_blocked(const Rays *rays, Ray ray);

/* The distance to the first hit, or ray.far. */
float rays_reach(const Rays *rays, Ray ray);

const Polygon *rays_polygon(const Rays *rays, guint index);

/* Position, normal, UV and vertex colour at `point`, which lies on the polygon. */
Corner rays_corner(const Rays *rays, guint index, Vec3 point);

/* Material times vertex colour there, averaged over a square `width` across (0: one texel). */
Colour rays_colour(const Rays *rays, guint index, Vec3 point, float width);

static inline Vec3 ray_point(Ray ray, float distance)
{
    return vec3_add(ray.origin, vec3_scale(ray.direction, distance));
}

static inline Ray ray_along(Vec3 origin, Vec3 direction, float far)
{
    return (Ray){ .origin = origin, .direction = direction, .far = far };
}

static inline Ray ray_between(Vec3 from, Vec3 to)
{
    return ray_along(from, vec3_normalize(vec3_sub(to, from)), vec3_distance(from, to));
}
