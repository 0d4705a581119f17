/*
 * Embree only finds the boxes that a ray crosses. Its own triangle tests round differently on each
 * kind of processor, and a disc must not depend on the PC that built it.
 */
#include "compile/rays.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define BOX_MARGIN 1e-3F /* Covers the rounding of Embree's walk, and of our test. */
#define BOX_MARGIN_SHARE 1e-5F

typedef struct Triangle {
    Vec3 corners[3];
    Vec3 normal; /* Of any length. */
    guint polygon;
} Triangle;

struct Rays {
    const GArray *polygons, *materials;
    RTCScene scene;
    GArray *triangles;
};

#if RTC_VERSION_MAJOR >= 4
typedef struct RTCRayQueryContext Context;
#else
typedef struct RTCIntersectContext Context;
#endif

typedef struct Query {
    Context context; /* First: Embree hands it back. */
    const Rays *rays;
    Ray ray;       /* Its far end comes in to the nearest hit. */
    guint polygon; /* That was hit, or G_MAXUINT. */
} Query;

static gpointer open_device(G_GNUC_UNUSED gpointer unused)
{
    RTCDevice device = rtcNewDevice("threads=1");
    if (!device)
        g_error("Embree cannot start on this processor");
    return device;
}

const Polygon *rays_polygon(const Rays *rays, guint index)
{
    return &g_array_index(rays->polygons, Polygon, index);
}

static const Material *material_of(const Rays *rays, const Polygon *polygon)
{
    return &g_array_index(rays->materials, Material, polygon->material);
}

/* Twice the area of the triangle, negative if it runs against the polygon. */
static float signed_area(const Polygon *polygon, Vec3 a, Vec3 b, Vec3 c)
{
    return vec3_dot(polygon->normal, vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
}

Corner rays_corner(const Rays *rays, guint index, Vec3 point)
{
    const Polygon *polygon = rays_polygon(rays, index);
    const Corner *a = polygon->corners, *b = a + 1, *c = a + 2;
    /* Walk the fan to the triangle that holds the point, past any that have no area. */
    while (c + 1 < a + polygon->count &&
           (signed_area(polygon, a->position, c->position, point) > 0 ||
            signed_area(polygon, a->position, b->position, c->position) <= 0))
        b = c++;
    float area = signed_area(polygon, a->position, b->position, c->position);
    float to_b = MAX(0, signed_area(polygon, a->position, point, c->position));
    float to_c = MAX(0, signed_area(polygon, a->position, b->position, point));
    if (area <= 0 || to_b + to_c <= 0)
        return *a;
    Corner edge = corner_lerp(b, c, to_c / (to_b + to_c));
    return corner_lerp(a, &edge, MIN(1, (to_b + to_c) / area));
}

/* Keeps a filter within the polygon's part of the image, lest an atlas's next tile bleed in. */
static void confine(const Polygon *polygon, Vec2 *uv, Vec2 *footprint)
{
    Box part = box_empty();
    for (guint i = 0; i < polygon->count; i++)
        part = box_include(part, vec3(polygon->corners[i].uv.x, polygon->corners[i].uv.y, 0));
    Vec2 half = { MIN(footprint->x, box_size(part).x) / 2,
                  MIN(footprint->y, box_size(part).y) / 2 };
    *footprint = (Vec2){ 2 * half.x, 2 * half.y };
    *uv = (Vec2){ CLAMP(uv->x, part.min.x + half.x, part.max.x - half.x),
                  CLAMP(uv->y, part.min.y + half.y, part.max.y - half.y) };
}

Colour rays_colour(const Rays *rays, guint index, Vec3 point, float width)
{
    const Polygon *polygon = rays_polygon(rays, index);
    const Material *material = material_of(rays, polygon);
    Corner corner = rays_corner(rays, index, point);
    Vec2 footprint = { 0, 0 };
    if (width > 0 && material->image) {
        Vec3 gradient[2];
        polygon_uv_gradients(polygon, gradient);
        footprint = (Vec2){ vec3_length(gradient[0]) * width, vec3_length(gradient[1]) * width };
        confine(polygon, &corner.uv, &footprint);
    }
    return colour_mul(material_sample(material, corner.uv, footprint),
                      colour_from_rgba(corner.colour));
}

static bool is_back(const Rays *rays, Ray ray, const Polygon *polygon)
{
    return vec3_dot(polygon->normal, ray.direction) > 0 &&
           (ray.one_sided || !material_of(rays, polygon)->two_sided);
}

/* Which side of an edge the ray passes. The two triangles at an edge get exactly opposite answers,
 * so no ray slips between them. */
static float side_of_edge(Vec3 from, Vec3 to, Vec3 direction)
{
    return vec3_dot(vec3_cross(vec3_sub(to, from), vec3_add(from, to)), direction);
}

/* NAN if the ray's line misses. */
static float distance_to(const Triangle *triangle, const Ray *ray)
{
    Vec3 a = vec3_sub(triangle->corners[0], ray->origin);
    float distance = vec3_dot(a, triangle->normal) / vec3_dot(ray->direction, triangle->normal);
    if (!(distance >= ray->near && distance <= ray->far && distance < INFINITY))
        return NAN;
    Vec3 b = vec3_sub(triangle->corners[1], ray->origin);
    Vec3 c = vec3_sub(triangle->corners[2], ray->origin);
    float u = side_of_edge(a, b, ray->direction), v = side_of_edge(b, c, ray->direction),
          w = side_of_edge(c, a, ray->direction);
    return MIN(u, MIN(v, w)) >= 0 || MAX(u, MAX(v, w)) <= 0 ? distance : NAN;
}

static bool lets_through(const Rays *rays, const Ray *ray, guint index, float distance)
{
    const Polygon *polygon = rays_polygon(rays, index);
    const Material *material = material_of(rays, polygon);
    if ((ray->skip_backs && is_back(rays, *ray, polygon)) ||
        (ray->skip_glass && material->translucent))
        return true;
    if (!material->cut_out || ray->fill_holes)
        return false;
    Vec2 uv = rays_corner(rays, index, ray_point(*ray, distance)).uv;
    return material_sample(material, uv, (Vec2){ 0, 0 }).a < 0.5F;
}

/* Of two polygons at one distance the earlier wins, whichever Embree comes to first. */
static bool try_triangle(Query *query, guint number)
{
    const Triangle *triangle = &g_array_index(query->rays->triangles, Triangle, number);
    float distance = distance_to(triangle, &query->ray);
    if (isnan(distance) || (distance == query->ray.far && triangle->polygon >= query->polygon) ||
        lets_through(query->rays, &query->ray, triangle->polygon, distance))
        return false;
    query->ray.far = distance;
    query->polygon = triangle->polygon;
    return true;
}

static void find_nearest(const struct RTCIntersectFunctionNArguments *arguments)
{
    Query *query = (Query *)arguments->context;
    if (try_triangle(query, arguments->primID))
        ((struct RTCRay *)arguments->rayhit)->tfar = query->ray.far;
}

static void find_any(const struct RTCOccludedFunctionNArguments *arguments)
{
    if (try_triangle((Query *)arguments->context, arguments->primID))
        ((struct RTCRay *)arguments->ray)->tfar = -INFINITY;
}

static void find_bounds(const struct RTCBoundsFunctionArguments *arguments)
{
    const Triangle *triangle = (const Triangle *)arguments->geometryUserPtr + arguments->primID;
    Box box = box_empty();
    for (int i = 0; i < 3; i++)
        box = box_include(box, triangle->corners[i]);
    float margin = BOX_MARGIN + BOX_MARGIN_SHARE * MAX(vec3_length(box.min), vec3_length(box.max));
    *arguments->bounds_o =
        (struct RTCBounds){ box.min.x - margin, box.min.y - margin, box.min.z - margin, 0,
                            box.max.x + margin, box.max.y + margin, box.max.z + margin, 0 };
}

static GArray *cut_into_triangles(const GArray *polygons)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(Triangle));
    for (guint p = 0; p < polygons->len; p++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, p);
        for (guint i = 2; i < polygon->count; i++) {
            Vec3 a = polygon->corners[0].position, b = polygon->corners[i - 1].position,
                 c = polygon->corners[i].position;
            Triangle triangle = { { a, b, c }, vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), p };
            g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

Rays *rays_new(const GArray *polygons, const GArray *materials)
{
    static GOnce once = G_ONCE_INIT;
    RTCDevice device = g_once(&once, open_device, NULL);
    Rays *rays = g_new(Rays, 1);
    *rays = (Rays){ polygons, materials, rtcNewScene(device), cut_into_triangles(polygons) };
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, rays->triangles->len);
    rtcSetGeometryUserData(geometry, rays->triangles->data);
    rtcSetGeometryBoundsFunction(geometry, find_bounds, NULL);
    rtcSetGeometryIntersectFunction(geometry, find_nearest);
    rtcSetGeometryOccludedFunction(geometry, find_any);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(rays->scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(rays->scene);
    return rays;
}

void rays_free(Rays *rays)
{
    if (!rays)
        return;
    rtcReleaseScene(rays->scene);
    g_array_unref(rays->triangles);
    g_free(rays);
}

static Query cast(const Rays *rays, Ray ray, bool any_hit)
{
    struct RTCRayHit found = { .ray = { .org_x = ray.origin.x,
                                        .org_y = ray.origin.y,
                                        .org_z = ray.origin.z,
                                        .dir_x = ray.direction.x,
                                        .dir_y = ray.direction.y,
                                        .dir_z = ray.direction.z,
                                        .tnear = ray.near,
                                        .tfar = ray.far,
                                        .mask = G_MAXUINT } };
    Query query = { .rays = rays, .ray = ray, .polygon = G_MAXUINT };
#if RTC_VERSION_MAJOR >= 4
    rtcInitRayQueryContext(&query.context);
#define ARGUMENTS(type)                                                                            \
    &(struct type)                                                                                 \
    {                                                                                              \
        .feature_mask = RTC_FEATURE_FLAG_ALL, .context = &query.context                            \
    }
    if (any_hit)
        rtcOccluded1(rays->scene, &found.ray, ARGUMENTS(RTCOccludedArguments));
    else
        rtcIntersect1(rays->scene, &found, ARGUMENTS(RTCIntersectArguments));
#else
    rtcInitIntersectContext(&query.context);
    if (any_hit)
        rtcOccluded1(rays->scene, &query.context, &found.ray);
    else
        rtcIntersect1(rays->scene, &query.context, &found);
#endif
    return query;
}

bool rays_first_hit(const Rays *rays, Ray ray, RayHit *hit)
{
    Query found = cast(rays, ray, false);
    if (found.polygon == G_MAXUINT)
        return false;
    const Polygon *polygon = rays_polygon(rays, found.polygon);
    bool behind = vec3_dot(polygon->normal, ray.direction) > 0;
    *hit = (RayHit){ .polygon = found.polygon,
                     .distance = found.ray.far,
                     .normal = vec3_scale(polygon->normal, behind ? -1 : 1),
                     .back = is_back(rays, ray, polygon) };
    return true;
}

float rays_reach(const Rays *rays, Ray ray)
{
    return cast(rays, ray, false).ray.far;
}

bool rays_blocked(const Rays *rays, Ray ray)
{
    return cast(rays, ray, true).polygon != G_MAXUINT;
}
