#include "cli/bench/level/reference.h"

#include "base/parallel.h"

#define LIGHT_RADIUS 0.5F /* As for the finest quads. */

enum { BLOCK = 4 }; /* Pixels this near share their light if they are on one flat surface. */

typedef struct Tracer {
    const LevelSource *source;
    const Lighting *lighting;
    const Camera *camera;
    TracedPixel *pixels;
} Tracer;

typedef struct KnownLight {
    Vec3 point, normal, light;
} KnownLight;

static Vec3 light_at(const Lighting *lighting, KnownLight *known, Vec3 point, Vec3 normal)
{
    if (vec3_dot(known->normal, normal) < 0.98F ||
        vec3_distance(known->point, point) > 2 * LIGHT_RADIUS)
        *known = (KnownLight){ point, normal, lighting_at(lighting, point, normal, LIGHT_RADIUS) };
    return known->light;
}

static TracedPixel trace(const Tracer *tracer, int x, int y, KnownLight *known)
{
    const LevelSource *source = tracer->source;
    Ray ray = camera_ray(tracer->camera, (Vec2){ (float)x + 0.5F, (float)y + 0.5F });
    RayHit hit;
    if (!rays_first_hit(source->rays, ray, &hit))
        return (TracedPixel){ .depth = INFINITY };

    const Polygon *polygon = rays_polygon(source->rays, hit.polygon);
    const Material *material = scene_material(source->scene, polygon->material);
    Vec3 point = ray_point(ray, hit.distance), light = vec3(1, 1, 1);
    Vec3 normal = rays_corner(source->rays, hit.polygon, point).normal;
    if (!material->unlit)
        light = light_at(tracer->lighting, known, point,
                         vec3_dot(normal, hit.normal) < 0 ? vec3_scale(normal, -1) : normal);
    float glow = MAX(material->emission.r, MAX(material->emission.g, material->emission.b));
    light = vec3_lerp(light, vec3(1, 1, 1), MIN(glow, 1));
    float slant = MAX(-vec3_dot(hit.normal, ray.direction), 0.05F);
    Colour colour =
        rays_colour(source->rays, hit.polygon, point, hit.distance / FOCAL_LENGTH / sqrtf(slant));
    return (TracedPixel){
        point,
        camera_depth(tracer->camera, point),
        colour_mul(colour, (Colour){ light.x, light.y, light.z, 1 }),
        .is_solid = !material->cut_out && !material->translucent,
        .is_ground = source->ground.polygons->len > 0 &&
                     polygon->material == source->ground.material &&
                     fabsf(point.y - source->ground.height) < 0.01F,
    };
}

static void trace_blocks(gsize row, void *data)
{
    const Tracer *tracer = data;
    for (int left = 0; left < SCREEN_WIDTH; left += BLOCK) {
        KnownLight known = { 0 };
        for (int i = 0; i < BLOCK * BLOCK; i++) {
            /* Starts near the middle of the block. */
            int x = left + (i + BLOCK / 2) % BLOCK,
                y = (int)row * BLOCK + (i / BLOCK + BLOCK / 2) % BLOCK;
            tracer->pixels[y * SCREEN_WIDTH + x] = trace(tracer, x, y, &known);
        }
    }
}

TracedPixel *reference_trace(const LevelSource *source, const Lighting *lighting,
                             const Camera *camera)
{
    Tracer tracer = { source, lighting, camera, g_new(TracedPixel, SCREEN_PIXELS) };
    parallel_for(NULL, SCREEN_HEIGHT / BLOCK, trace_blocks, &tracer);
    return tracer.pixels;
}
