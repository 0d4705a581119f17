/*
 * A slanted line costs VDP1 an extra pixel at each step, and a tapering quad has its lines drawn
 * over each other. So a road is quickest with its rows across it, and a wall with them upright.
 * Each quad is timed both ways from the places around it where a player can stand.
 */
#include "compile/level/rows.h"

#include "base/parallel.h"
#include "compile/level/walk.h"
#include "format/vdp1_costs.h"

#define FOCAL_PIXELS 230.0F
#define CAMERA_HEIGHT 2.2F /* Between a player's eye and a camera that follows one. */
#define NEAREST_STAND 6.0F
#define DEEPEST_STAND 12.0F
#define LEAST_DEPTH 1.5F

enum { DIRECTIONS = 12, RINGS = 2, RING_RATIO = 2 };

typedef struct Timing {
    const Rays *rays;
    GPtrArray *clusters;
    float *gains;
} Timing;

static float steps_between(Vec2 a, Vec2 b)
{
    return MAX(fabsf(a.x - b.x), fabsf(a.y - b.y));
}

static float pixels_between(Vec2 a, Vec2 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y);
}

/* On a console, with about a texel read for each step. */
static float drawing_time(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    float lines = 1 + MAX(steps_between(a, d), steps_between(b, c));
    return lines * (DN_COST_LINE + DN_COST_CONSOLE_LINE +
                    (pixels_between(a, b) + pixels_between(d, c)) / 2 * DN_COST_PIXEL +
                    (steps_between(a, b) + steps_between(d, c)) / 4 * DN_COST_CONSOLE_TEXEL);
}

static float gain_from(const Quad *quad, Vec3 eye, Vec3 forward)
{
    Vec3 right = vec3_cross(forward, vec3(0, 1, 0));
    Vec2 at[4];
    for (int i = 0; i < 4; i++) {
        Vec3 offset = vec3_sub(quad->corners[i].position, eye);
        float scale = FOCAL_PIXELS / MAX(vec3_dot(offset, forward), LEAST_DEPTH);
        at[i] = (Vec2){ vec3_dot(offset, right) * scale, offset.y * scale };
    }
    return drawing_time(at[0], at[1], at[2], at[3]) - drawing_time(at[0], at[3], at[2], at[1]);
}

/* Looks for a floor at the ray's end, or where it meets rising ground. */
static bool find_eye(const Rays *rays, Ray out, Vec3 *eye)
{
    RayHit hit;
    if (!rays_first_hit(rays, out, &hit)) {
        out = ray_along(ray_point(out, out.far), vec3(0, -1, 0), DEEPEST_STAND);
        if (!rays_first_hit(rays, out, &hit))
            return false;
    }
    *eye = vec3_add(ray_point(out, hit.distance), vec3(0, CAMERA_HEIGHT, 0));
    return !hit.back && hit.normal.y > WALK_LEAST_FLOOR_UP;
}

static float quad_gain(const Rays *rays, const Quad *quad, float distance)
{
    Vec3 centre = quad_at(quad, 0.5F, 0.5F).position;
    Vec3 start = vec3_add(centre, vec3_scale(quad->normal, 0.5F));
    /* Directions keep to the quad's own sides, so that neighbours agree. */
    Vec3 side =
        quad_is_floor(quad) ? vec3_sub(quad_at(quad, 1, 0.5F).position, centre) : quad->normal;
    float first_yaw = atan2f(side.x, side.z), gain = 0;
    for (int ring = 0; ring < RINGS; ring++, distance *= RING_RATIO) {
        for (int i = 0; i < DIRECTIONS; i++) {
            float yaw = first_yaw + (float)(2 * G_PI * i / DIRECTIONS);
            Vec3 away = vec3(sinf(yaw), 0, cosf(yaw)), eye;
            /* A ring has as much more ground as its quads have fewer pixels. */
            if (vec3_dot(away, quad->normal) > -0.9F &&
                find_eye(rays, ray_along(start, away, distance), &eye) &&
                vec3_dot(vec3_sub(eye, centre), quad->normal) > 0)
                gain += gain_from(quad, eye, vec3_scale(away, -1)) * distance * distance;
        }
    }
    return gain;
}

static void time_cluster(gsize index, void *data)
{
    const Timing *timing = data;
    const Cluster *cluster = timing->clusters->pdata[index];
    float distance = MAX(cluster->detail ? cluster->distance : 0, NEAREST_STAND);
    for (guint i = 0; i < cluster->quads->len; i++)
        timing->gains[cluster->looks[i].paint] =
            quad_gain(timing->rays, quads_at(cluster->quads, i), distance);
}

float *tree_row_gains(Branch *tree, const LevelSource *source, guint paint_count)
{
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    Timing timing = { source->rays, clusters, g_new0(float, paint_count) };
    parallel_for("turning textures", clusters->len, time_cluster, &timing);
    return timing.gains;
}
