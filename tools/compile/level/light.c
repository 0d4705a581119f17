/*
 * Sun, sky and lamps are added as sRGB multipliers, not as physical light. That keeps shadows open,
 * and makes the mean over a large patch equal the mean of the small patches in it.
 */
#include "compile/level/light.h"

#include "compile/level/lamps.h"
#include "compile/level/sample.h"

#define SKIN 0.02F /* Metres between a surface and the rays that leave it. */
#define LEAST_RADIUS 0.12F
#define CORNER_REACH 2.0F /* Faces nearer than this darken a point. */
#define CORNER_DARKEST 0.3F
#define SUN_STRENGTH 0.52F
#define SUN_SPREAD 0.04F /* Radians. */
#define SKY_STRENGTH 0.72F
#define BOUNCE_STRENGTH 0.62F
#define USUAL_TONE 0.65F /* Of the paler surfaces in a level. */
#define LAMP_SHADE 0.3F  /* Shadows ignore whatever is this near a lamp. */

enum { SPOTS = 12, SKY_RAYS = 36, NEAREST_LAMPS = 5, LAMP_RAYS = 6, EXPOSURE_SAMPLES = 2000 };
enum { MODE_AUTO, MODE_FILE, MODE_DEFAULT, MODE_NONE };

const OptionSpec lighting_options[] = {
    { "light", OPTION_CHOICE, .preset = "auto", .choices = "auto file default none" },
    { "sun", OPTION_NUMBERS, .count = 2, .min = -360, .max = 360 },
    { "sun-colour", OPTION_COLOUR, .preset = NULL },
    { "sky-colour", OPTION_COLOUR, .preset = NULL },
    { "brightness", OPTION_NUMBER, .preset = "1", .min = 0, .max = 4 },
    { 0 },
};

struct Lighting {
    const Rays *rays;
    bool is_flat;
    Vec3 to_sun;
    Vec3 sun, sky, bounce; /* Multipliers. */
    GArray *lamps;
    float brightness;
    Vec2 spot_offsets[SPOTS];
    Vec3 sky_directions[SKY_RAYS]; /* About +z, denser where they count more. */
};

/* Places on the surface about a point, from which its rays start. */
typedef struct Patch {
    Vec3 point, normal, tangents[2];
    Vec3 spots[SPOTS];
    guint count;
} Patch;

static Vec3 moved(Vec3 point, Vec3 direction, float distance)
{
    return vec3_add(point, vec3_scale(direction, distance));
}

static Vec3 moved_across(Vec3 point, const Vec3 tangents[2], Vec2 offset, float scale)
{
    return moved(moved(point, tangents[0], offset.x * scale), tangents[1], offset.y * scale);
}

/* Meets only the outsides of things, so that it can start inside one. */
static Ray feeler(Ray ray)
{
    ray.skip_backs = ray.one_sided = ray.fill_holes = true;
    return ray;
}

static Ray light_ray(Vec3 from, Vec3 direction, float far)
{
    return (Ray){ .origin = from, .direction = direction, .far = far, .skip_glass = true };
}

static bool is_buried(const Rays *rays, Vec3 spot, Vec3 normal)
{
    Ray ray = light_ray(spot, normal, 2 * CORNER_REACH);
    ray.one_sided = true;
    RayHit hit;
    return rays_first_hit(rays, ray, &hit) && hit.back;
}

/* Leaves out spots beyond a wall, off an edge or inside a solid: those make light leak. */
static Patch find_patch(const Lighting *lighting, Vec3 point, Vec3 normal, float radius)
{
    const Rays *rays = lighting->rays;
    Patch patch = { .point = point, .normal = normal };
    sample_tangents(normal, patch.tangents);
    float lift =
        rays_reach(rays, feeler(ray_along(moved(point, normal, SKIN), normal, radius))) / 2;
    Vec3 above = moved(point, normal, lift + SKIN);
    guint buried = 0;
    for (guint i = 0; i < SPOTS; i++) {
        Vec3 over = moved_across(above, patch.tangents, lighting->spot_offsets[i], radius);
        Ray across = feeler(ray_between(above, over));
        across.origin = ray_point(across, -SKIN); /* The point may lie in a wall's own plane. */
        across.far += 2 * SKIN;
        Ray down = ray_along(over, vec3_scale(normal, -1), lift + radius);
        down.skip_backs = down.fill_holes = true;
        RayHit hit;
        if (rays_blocked(rays, across) || !rays_first_hit(rays, down, &hit))
            continue;
        Vec3 spot = moved(ray_point(down, hit.distance), hit.normal, SKIN);
        if (is_buried(rays, spot, normal))
            buried++;
        else
            patch.spots[patch.count++] = spot;
        if (patch.count == 0)
            patch.spots[buried - 1] = spot;
    }
    if (patch.count == 0)
        patch.count = buried;
    if (patch.count == 0)
        patch.spots[patch.count++] = moved(point, normal, SKIN);
    return patch;
}

static Vec3 ambient_light(const Lighting *lighting, const Patch *patch)
{
    float sky = 0, bounce = 0;
    for (guint i = 0; i < SKY_RAYS; i++) {
        Vec3 local = lighting->sky_directions[i];
        Vec3 direction = moved_across(vec3_scale(patch->normal, local.z), patch->tangents,
                                      (Vec2){ local.x, local.y }, 1);
        float far = direction.y > 0 ? INFINITY : CORNER_REACH;
        float reach =
            rays_reach(lighting->rays, light_ray(patch->spots[i % patch->count], direction, far));
        if (isinf(reach))
            sky++;
        else
            bounce += CORNER_DARKEST + (1 - CORNER_DARKEST) * MIN(reach / CORNER_REACH, 1);
    }
    /* Walls that face different ways differ even in shade, or rooms would look flat. */
    Vec3 along = vec3_normalize(vec3(lighting->to_sun.x, 0, lighting->to_sun.z));
    float facing = vec3_dot(patch->normal, along);
    float shape = 0.9F + 0.08F * patch->normal.y + 0.04F * facing + 0.14F * facing * facing;
    return vec3_scale(moved(vec3_scale(lighting->sky, sky), lighting->bounce, bounce),
                      shape / SKY_RAYS);
}

static Vec3 sun_light(const Lighting *lighting, const Patch *patch)
{
    float facing = vec3_dot(patch->normal, lighting->to_sun), lit = 0;
    if (facing <= 0 || vec3_length(lighting->sun) == 0)
        return vec3(0, 0, 0);
    Vec3 tangents[2];
    sample_tangents(lighting->to_sun, tangents);
    for (guint i = 0; i < SPOTS; i++) {
        Vec2 offset = lighting->spot_offsets[i * 5 % SPOTS];
        Vec3 way = vec3_normalize(moved_across(lighting->to_sun, tangents, offset, SUN_SPREAD));
        lit +=
            !rays_blocked(lighting->rays, light_ray(patch->spots[i % patch->count], way, INFINITY));
    }
    return vec3_scale(lighting->sun, facing * (1.5F - facing / 2) * lit / SPOTS);
}

/* The lamp's falloff over the patch, with shadows. */
static float lamp_share(const Lighting *lighting, const Lamp *lamp, const Patch *patch)
{
    guint count = MIN(patch->count, LAMP_RAYS);
    float sum = 0;
    for (guint i = 0; i < count; i++) {
        Vec3 spot = patch->spots[i * patch->count / count];
        Ray ray = ray_between(spot, lamp->position);
        float falloff = lamp_falloff(lamp, spot, patch->normal);
        if (falloff > 0 && !rays_blocked(lighting->rays, light_ray(spot, ray.direction,
                                                                   MAX(ray.far - LAMP_SHADE, 0))))
            sum += sqrtf(falloff);
    }
    return sum * sum / (float)(count * count);
}

/* Only the strongest lamps cast rays; the rest are taken to be as shadowed as those. */
static Vec3 lamp_light(const Lighting *lighting, const Patch *patch)
{
    const Lamp *nearest[NEAREST_LAMPS + 1];
    float weights[NEAREST_LAMPS + 1], total = 0, counted = 0;
    guint count = 0;
    for (guint i = 0; i < lighting->lamps->len; i++) {
        const Lamp *lamp = &g_array_index(lighting->lamps, Lamp, i);
        float weight = lamp_falloff(lamp, patch->point, patch->normal);
        if (weight <= 0)
            continue;
        weight *= vec3_length(lamp->power);
        total += weight;
        guint at = count;
        for (; at > 0 && weights[at - 1] < weight; at--) {
            weights[at] = weights[at - 1];
            nearest[at] = nearest[at - 1];
        }
        weights[at] = weight;
        nearest[at] = lamp;
        count = MIN(count + 1, NEAREST_LAMPS);
    }
    Vec3 sum = { 0 };
    for (guint i = 0; i < count; i++) {
        sum = moved(sum, nearest[i]->power, lamp_share(lighting, nearest[i], patch));
        counted += weights[i];
    }
    sum = vec3_scale(sum, counted > 0 ? total / counted : 0);
    return vec3(sqrtf(sum.x), sqrtf(sum.y), sqrtf(sum.z));
}

Vec3 lighting_at(const Lighting *lighting, Vec3 point, Vec3 normal, float radius)
{
    Vec3 light = vec3(1, 1, 1);
    if (!lighting->is_flat) {
        Patch patch = find_patch(lighting, point, normal, MAX(radius, LEAST_RADIUS));
        light = vec3_add(ambient_light(lighting, &patch),
                         vec3_add(sun_light(lighting, &patch), lamp_light(lighting, &patch)));
    }
    for (int i = 0; i < 3; i++)
        light.axis[i] = MIN(light.axis[i] * lighting->brightness, LIGHTING_MAX);
    return light;
}

static float brightest(Vec3 colour)
{
    return MAX(colour.x, MAX(colour.y, colour.z));
}

/* Exporters disagree a thousandfold on power, so only the lamps' ratios are believed. */
static void expose_lamps(Lighting *lighting, const LevelSource *source, float target)
{
    g_autoptr(GArray) points =
        sample_surface(source->scene->polygons, source->region, EXPOSURE_SAMPLES, NULL);
    g_autoptr(GArray) levels = floats_new();
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        Patch patch = { point->position, point->normal,
                        .spots = { moved(point->position, point->normal, SKIN) }, .count = 1 };
        float level = brightest(lamp_light(lighting, &patch));
        if (level > 0)
            floats_add(levels, level);
    }
    float gain = target / sample_quantile(levels, 0.93F, target);
    for (guint i = 0; i < lighting->lamps->len; i++) {
        Lamp *lamp = &g_array_index(lighting->lamps, Lamp, i);
        lamp->power = vec3_scale(lamp->power, gain * gain);
    }
}

static bool take_file_sun(Lighting *lighting, const Scene *scene)
{
    float best = 0;
    for (guint i = 0; i < scene->lights->len; i++) {
        const Light *light = &g_array_index(scene->lights, Light, i);
        if (light->kind == LIGHT_SUN && brightest(light->colour) > best) {
            best = brightest(light->colour);
            lighting->to_sun = vec3_scale(light->direction, -1);
            for (int c = 0; c < 3; c++)
                lighting->sun.axis[c] = SUN_STRENGTH * sqrtf(MAX(light->colour.axis[c], 0) / best);
        }
    }
    return best > 0;
}

static void take_file_lights(Lighting *lighting, const LevelSource *source, bool alone)
{
    bool has_sun = take_file_sun(lighting, source->scene);
    lamps_add_from_file(lighting->lamps, source->scene);
    /* Blender's first scene has one lamp, which people forget to delete: that is not night. */
    bool is_night = !has_sun && (alone || lighting->lamps->len > 1);
    if (is_night) {
        lighting->sun = vec3(0, 0, 0);
        lighting->sky = vec3_scale(lighting->sky, 0.7F);
        lighting->bounce = vec3_scale(lighting->bounce, 0.7F);
    }
    if (lighting->lamps->len > 0)
        expose_lamps(lighting, source, is_night ? 0.75F : 0.35F);
}

/* Pale levels get less light, so that they do not burn out, and dark ones more. */
static float suit_brightness(const LevelSource *source)
{
    g_autoptr(GArray) points =
        sample_surface(source->scene->polygons, source->region, EXPOSURE_SAMPLES, NULL);
    g_autoptr(GArray) tones = floats_new();
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        Colour colour = rays_colour(source->rays, point->polygon, point->position, 1);
        floats_add(tones, brightest(vec3(colour.r, colour.g, colour.b)));
    }
    float tone = MAX(sample_quantile(tones, 0.8F, USUAL_TONE), 0.05F);
    return CLAMP(sqrtf(USUAL_TONE / tone), 0.86F, 1.35F);
}

static Vec3 colour_option(const Options *options, const char *name, float strength)
{
    int rgb = option_int(options, name);
    return vec3_scale(vec3(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF), strength / 255);
}

static void take_options(Lighting *lighting, const Options *options)
{
    lighting->brightness *= (float)option_number(options, "brightness");
    if (option_given(options, "sun")) {
        const double *degrees = option_numbers(options, "sun");
        lighting->to_sun = pose_forward((Pose){ .yaw = (float)(degrees[0] * G_PI / 180),
                                                .pitch = (float)(degrees[1] * G_PI / 180) });
        if (brightest(lighting->sun) == 0)
            lighting->sun = vec3(SUN_STRENGTH, SUN_STRENGTH, SUN_STRENGTH);
    }
    if (option_given(options, "sun-colour"))
        lighting->sun = colour_option(options, "sun-colour", SUN_STRENGTH);
    if (option_given(options, "sky-colour")) {
        lighting->sky = colour_option(options, "sky-colour", SKY_STRENGTH);
        lighting->bounce = vec3_scale(lighting->sky, BOUNCE_STRENGTH / SKY_STRENGTH);
    }
}

Lighting *lighting_new(const LevelSource *source, const Options *options)
{
    int mode = options ? option_int(options, "light") : MODE_AUTO;
    Lighting *lighting = g_new(Lighting, 1);
    *lighting = (Lighting){ .rays = source->rays,
                            .is_flat = mode == MODE_NONE,
                            .to_sun = vec3_normalize(vec3(0.55F, 0.78F, 0.3F)),
                            .sun = vec3_scale(vec3(1, 0.9F, 0.68F), SUN_STRENGTH),
                            .sky = vec3_scale(vec3(0.86F, 0.91F, 1), SKY_STRENGTH),
                            .bounce = vec3_scale(vec3(0.96F, 0.96F, 1), BOUNCE_STRENGTH),
                            .lamps = g_array_new(FALSE, FALSE, sizeof(Lamp)),
                            .brightness = mode == MODE_NONE ? 1 : suit_brightness(source) };
    for (guint i = 0; i < SPOTS; i++)
        lighting->spot_offsets[i] = sample_disc(i, SPOTS);
    for (guint i = 0; i < SKY_RAYS; i++) {
        Vec2 at = sample_disc(i * 7 % SKY_RAYS, SKY_RAYS); /* Shuffled against the spots. */
        lighting->sky_directions[i] = vec3(at.x, at.y, sqrtf(1 - at.x * at.x - at.y * at.y));
    }
    if (mode == MODE_AUTO || mode == MODE_FILE)
        take_file_lights(lighting, source, mode == MODE_FILE);
    bool has_own_lamps = lighting->lamps->len > 1;
    if (mode != MODE_NONE)
        lamps_add_glowing(lighting->lamps, source);
    if (mode == MODE_DEFAULT || (mode == MODE_AUTO && !has_own_lamps))
        lamps_add_indoors(lighting->lamps, source);
    if (options)
        take_options(lighting, options);
    return lighting;
}

void lighting_free(Lighting *lighting)
{
    g_array_unref(lighting->lamps);
    g_free(lighting);
}

Vec3 lighting_key_direction(const Lighting *lighting)
{
    return lighting->to_sun;
}
