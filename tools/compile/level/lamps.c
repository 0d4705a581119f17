#include "compile/level/lamps.h"

#include "base/order.h"
#include "compile/level/sample.h"
#include "compile/level/winding.h"

#define NO_CONE .cos_inner = -2, .cos_outer = -3

#define GLOW_PATCH 3.0F /* Metres: glowing faces within this become one lamp. */
#define GLOW_POWER 1.2F /* For each square metre of white. */
#define GLOW_MOST_POWER 8.0F

#define INDOOR_SPACING 7.0F
#define INDOOR_HEIGHT 3.2F
#define INDOOR_POWER 2.4F
#define INDOOR_MOST_SKY 2 /* Of SKY_PROBES. */

enum { MAX_LAMPS = 1000, GLOW_SAMPLES = 4000, INDOOR_SAMPLES = 12000, SKY_PROBES = 20 };

float lamp_falloff(const Lamp *lamp, Vec3 point, Vec3 normal)
{
    Vec3 to_lamp = vec3_sub(lamp->position, point);
    float squared = vec3_dot(to_lamp, to_lamp), window = 1 - squared / (lamp->range * lamp->range);
    if (window <= 0 || vec3_dot(to_lamp, normal) <= 0)
        return 0;
    to_lamp = vec3_normalize(to_lamp);
    float cone = (-vec3_dot(to_lamp, lamp->direction) - lamp->cos_outer) /
                 MAX(lamp->cos_inner - lamp->cos_outer, 0.05F);
    cone = CLAMP(cone, 0, 1);
    return vec3_dot(to_lamp, normal) * window * window * cone * cone /
           (squared + lamp->size * lamp->size);
}

void lamps_add_from_file(GArray *lamps, const Scene *scene)
{
    for (guint i = 0; i < scene->lights->len; i++) {
        const Light *light = &g_array_index(scene->lights, Light, i);
        if (light->kind == LIGHT_SUN || vec3_length(light->colour) <= 0)
            continue;
        Lamp lamp = { light->position, light->colour, .size = 0.4F,
                      .range = light->range > 0 ? light->range : INFINITY, NO_CONE };
        if (light->kind == LIGHT_SPOT) {
            lamp.direction = light->direction;
            lamp.cos_inner = cosf(light->inner_angle);
            lamp.cos_outer = cosf(light->outer_angle);
        }
        g_array_append_val(lamps, lamp);
    }
}

static Vec3 glow_of(const Scene *scene, const Polygon *polygon)
{
    Colour glow = scene_material(scene, polygon->material)->emission;
    return vec3(glow.r * glow.r, glow.g * glow.g, glow.b * glow.b);
}

/* The index of the lamp that stands for a point; past the end if there are too many. */
static guint patch_near(GArray *lamps, guint first, const SurfacePoint *point)
{
    for (guint i = first; i < lamps->len; i++) {
        const Lamp *lamp = &g_array_index(lamps, Lamp, i);
        if (vec3_distance(lamp->position, point->position) < GLOW_PATCH &&
            vec3_dot(lamp->direction, point->normal) > 0.5F)
            return i;
    }
    if (lamps->len - first == MAX_LAMPS)
        return lamps->len;
    Lamp lamp = { vec3_add(point->position, vec3_scale(point->normal, 0.3F)),
                  .size = 0.8F,
                  .range = 4 * GLOW_PATCH,
                  .direction = point->normal,
                  .cos_inner = 0.3F,
                  .cos_outer = -1 };
    g_array_append_val(lamps, lamp);
    return lamps->len - 1;
}

void lamps_add_glowing(GArray *lamps, const LevelSource *source)
{
    const Scene *scene = source->scene;
    g_autoptr(GArray) glowing = polygons_new();
    for (guint i = 0; i < scene->polygons->len; i++)
        if (vec3_length(glow_of(scene, rays_polygon(source->rays, i))) > 0.01F)
            g_array_append_vals(glowing, rays_polygon(source->rays, i), 1);
    float area;
    g_autoptr(GArray) points = sample_surface(glowing, scene->bounds, GLOW_SAMPLES, &area);
    guint first = lamps->len;
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        guint index = patch_near(lamps, first, point);
        if (index == lamps->len)
            continue;
        Lamp *lamp = &g_array_index(lamps, Lamp, index);
        Vec3 glow = glow_of(scene, &g_array_index(glowing, Polygon, point->polygon));
        if (vec3_length(lamp->power) < GLOW_MOST_POWER)
            lamp->power = vec3_add(lamp->power, vec3_scale(glow, area * GLOW_POWER));
    }
}

typedef struct Hook {
    Vec3 position;
    float space; /* To the nearest wall. */
} Hook;

static bool find_hook(const Rays *rays, Vec3 floor, Hook *hook)
{
    Vec3 up = vec3(0, 1, 0);
    Ray rise = ray_along(vec3_add(floor, vec3_scale(up, 0.05F)), up, INFINITY);
    RayHit hit;
    if (!rays_first_hit(rays, rise, &hit) || hit.distance < LEVEL_EYE_HEIGHT)
        return false;
    *hook = (Hook){ ray_point(rise, MIN(hit.distance * 0.7F, INDOOR_HEIGHT)), INDOOR_SPACING / 2 };
    guint sky = 0, backs = 0;
    for (guint i = 0; i < SKY_PROBES; i++) {
        Vec3 direction = sample_sphere(i, 2 * SKY_PROBES);
        Ray ray = ray_along(hook->position, direction, INFINITY);
        if (rays_first_hit(rays, ray, &hit))
            backs += hit.back;
        else
            sky++;
        ray.direction = vec3_normalize(vec3(direction.x, 0, direction.z));
        ray.far = hook->space;
        hook->space = rays_reach(rays, ray);
    }
    return sky <= INDOOR_MOST_SKY && backs < SKY_PROBES / 2 && hook->space > 0.4F;
}

static int roomiest_first(gconstpointer first, gconstpointer second)
{
    const Hook *a = first, *b = second;
    return ORDER(b->space, a->space);
}

static bool is_served(const GArray *lamps, const Rays *rays, Vec3 position)
{
    for (guint i = 0; i < lamps->len; i++) {
        const Lamp *lamp = &g_array_index(lamps, Lamp, i);
        float distance = vec3_distance(lamp->position, position);
        if (distance < INDOOR_SPACING && vec3_length(lamp->power) > INDOOR_POWER / 4 &&
            (distance < INDOOR_SPACING / 3 ||
             !rays_blocked(rays, ray_between(position, lamp->position))))
            return true;
    }
    return false;
}

void lamps_add_indoors(GArray *lamps, const LevelSource *source)
{
    g_autoptr(GArray) points =
        sample_surface(source->scene->polygons, source->region, INDOOR_SAMPLES, NULL);
    g_autoptr(GArray) hooks = g_array_new(FALSE, FALSE, sizeof(Hook));
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        Hook hook;
        if (point->normal.y > 0.7F && find_hook(source->rays, point->position, &hook))
            g_array_append_val(hooks, hook);
    }
    g_array_sort(hooks, roomiest_first);
    for (guint i = 0, hung = 0; i < hooks->len && hung < MAX_LAMPS; i++) {
        Vec3 position = g_array_index(hooks, Hook, i).position;
        if (is_served(lamps, source->rays, position))
            continue;
        Lamp lamp = { position, vec3_scale(vec3(1, 0.86F, 0.62F), INDOOR_POWER), .size = 1.8F,
                      .range = 1.7F * INDOOR_SPACING, NO_CONE };
        g_array_append_val(lamps, lamp);
        hung++;
    }
}
