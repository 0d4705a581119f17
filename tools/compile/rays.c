#include "compile/rays.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

struct Rays {
    const GArray *polygons, *materials;
    RTCScene scene;
    guint *owners; /* The polygon of each of Embree's triangles. */
    bool has_holes, has_glass;
};

#if RTC_VERSION_MAJOR >= 4
#define FILTER_FLAG RTC_SCENE_FLAG_FILTER_FUNCTION_IN_ARGUMENTS
typedef struct RTCRayQueryContext Context;
#else
#define FILTER_FLAG RTC_SCENE_FLAG_CONTEXT_FILTER_FUNCTION
typedef struct RTCIntersectContext Context;
#endif

typedef struct Query {
    Context context; /* First: Embree hands it back to the filter. */
    const Rays *rays;
    Ray ray;
} Query;

/* One thread builds each tree, so that ties between coincident faces always fall the same way. */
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

static void add_triangles(Rays *rays, RTCDevice device, gsize corner_count)
{
    gsize triangle_count = corner_count - 2 * (gsize)rays->polygons->len;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    Vec3 *points = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                           sizeof(Vec3), corner_count);
    guint *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                             3 * sizeof(guint), triangle_count);
    guint *owner = rays->owners = g_new(guint, triangle_count);
    for (guint p = 0, first = 0; p < rays->polygons->len; p++) {
        const Polygon *polygon = rays_polygon(rays, p);
        rays->has_holes |= material_of(rays, polygon)->cut_out;
        rays->has_glass |= material_of(rays, polygon)->translucent;
        for (guint i = 0; i < polygon->count; i++)
            points[first + i] = polygon->corners[i].position;
        for (guint i = 2; i < polygon->count; i++) {
            *indices++ = first;
            *indices++ = first + i - 1;
            *indices++ = first + i;
            *owner++ = p;
        }
        first += polygon->count;
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(rays->scene, geometry);
    rtcReleaseGeometry(geometry);
}

Rays *rays_new(const GArray *polygons, const GArray *materials)
{
    static GOnce once = G_ONCE_INIT;
    RTCDevice device = g_once(&once, open_device, NULL);
    Rays *rays = g_new(Rays, 1);
    *rays = (Rays){ .polygons = polygons, .materials = materials, .scene = rtcNewScene(device) };
    rtcSetSceneFlags(rays->scene, RTC_SCENE_FLAG_ROBUST | FILTER_FLAG);
    gsize corner_count = 0;
    for (guint p = 0; p < polygons->len; p++)
        corner_count += rays_polygon(rays, p)->count;
    if (corner_count > 0)
        add_triangles(rays, device, corner_count);
    rtcCommitScene(rays->scene);
    return rays;
}

void rays_free(Rays *rays)
{
    if (!rays)
        return;
    rtcReleaseScene(rays->scene);
    g_free(rays->owners);
    g_free(rays);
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

static void filter(const struct RTCFilterFunctionNArguments *arguments)
{
    const Query *query = (const Query *)arguments->context;
    guint index = query->rays->owners[((const struct RTCHit *)arguments->hit)->primID];
    const Polygon *polygon = rays_polygon(query->rays, index);
    const Material *material = material_of(query->rays, polygon);
    if ((query->ray.skip_backs && is_back(query->rays, query->ray, polygon)) ||
        (query->ray.skip_glass && material->translucent)) {
        *arguments->valid = 0;
    } else if (material->cut_out && !query->ray.fill_holes) {
        Vec3 point = ray_point(query->ray, ((const struct RTCRay *)arguments->ray)->tfar);
        Vec2 uv = rays_corner(query->rays, index, point).uv;
        if (material_sample(material, uv, (Vec2){ 0, 0 }).a < 0.5F)
            *arguments->valid = 0;
    }
}

static struct RTCRayHit cast(const Rays *rays, Ray ray, bool any_hit)
{
    struct RTCRayHit found = { .ray = { .org_x = ray.origin.x,
                                        .org_y = ray.origin.y,
                                        .org_z = ray.origin.z,
                                        .dir_x = ray.direction.x,
                                        .dir_y = ray.direction.y,
                                        .dir_z = ray.direction.z,
                                        .tnear = ray.near,
                                        .tfar = ray.far,
                                        .mask = G_MAXUINT },
                               .hit.geomID = RTC_INVALID_GEOMETRY_ID };
    bool filtered = ray.skip_backs || (rays->has_holes && !ray.fill_holes) ||
                    (rays->has_glass && ray.skip_glass);
    Query query = { .rays = rays, .ray = ray };
#if RTC_VERSION_MAJOR >= 4
    rtcInitRayQueryContext(&query.context);
#define ARGUMENTS(type)                                                                            \
    &(struct type)                                                                                 \
    {                                                                                              \
        .flags = RTC_RAY_QUERY_FLAG_INVOKE_ARGUMENT_FILTER, .feature_mask = RTC_FEATURE_FLAG_ALL,  \
        .context = &query.context, .filter = filtered ? filter : NULL                              \
    }
    if (any_hit)
        rtcOccluded1(rays->scene, &found.ray, ARGUMENTS(RTCOccludedArguments));
    else
        rtcIntersect1(rays->scene, &found, ARGUMENTS(RTCIntersectArguments));
#else
    rtcInitIntersectContext(&query.context);
    query.context.filter = filtered ? filter : NULL;
    if (any_hit)
        rtcOccluded1(rays->scene, &query.context, &found.ray);
    else
        rtcIntersect1(rays->scene, &query.context, &found);
#endif
    return found;
}

bool rays_first_hit(const Rays *rays, Ray ray, RayHit *hit)
{
    struct RTCRayHit found = cast(rays, ray, false);
    if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID)
        return false;
    guint index = rays->owners[found.hit.primID];
    const Polygon *polygon = rays_polygon(rays, index);
    bool behind = vec3_dot(polygon->normal, ray.direction) > 0;
    *hit = (RayHit){ .polygon = index,
                     .distance = found.ray.tfar,
                     .normal = vec3_scale(polygon->normal, behind ? -1 : 1),
                     .back = is_back(rays, ray, polygon) };
    return true;
}

float rays_reach(const Rays *rays, Ray ray)
{
    return cast(rays, ray, false).ray.tfar;
}

bool rays_blocked(const Rays *rays, Ray ray)
{
    return cast(rays, ray, true).ray.tfar < 0;
}
