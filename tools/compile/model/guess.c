#include "compile/model/guess.h"

#include "compile/rays.h"
#include "import/pose.h"

enum { LIKELY = 80, UNLIKELY = 20, GRID = 12 };

/* In a file in metres: too narrow to walk in, and too short to be more than one room. */
#define CUPBOARD_WIDTH 2.5F
#define ROOM_WIDTH 6.0F

static bool moves(const Scene *scene)
{
    g_autoptr(GPtrArray) frames = scene_series(scene, NULL);
    if (!frames || frames->len > 0)
        return true;
    if (scene->clip_count == 0)
        return false;
    /* A level may have a windmill in it; most of a character moves. */
    g_autoptr(Pose) rest = scene_pose(scene, POSE_REST, 0);
    for (guint clip = 0; clip < MIN(scene->clip_count, 4); clip++) {
        g_autoptr(Pose) pose =
            scene_pose(scene, (int)clip, scene_clip_seconds(scene, clip) * 0.37F);
        guint moved = 0;
        for (guint i = 0; i < pose->vertex_count; i++)
            moved += vec3_distance(pose->positions[i], rest->positions[i]) > 0;
        if (moved > pose->vertex_count / 2)
            return true;
    }
    return false;
}

/* Shares of a plan, by the first upward face from above. Each is part of the one before. */
typedef struct Plan {
    float covered, level, ground; /* Ground is low in the box. */
} Plan;

static Plan survey_plan(const Scene *scene)
{
    const float cell = 1.0F / (GRID * GRID);
    g_autoptr(Rays) rays = rays_new(scene->polygons, scene->materials);
    Vec3 size = box_size(scene->bounds);
    Plan plan = { 0 };
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            Vec3 place = vec3(((float)column + 0.5F) / GRID, 1.01F, ((float)row + 0.5F) / GRID);
            Ray ray = ray_along(vec3_add(scene->bounds.min, vec3_mul(size, place)), vec3(0, -1, 0),
                                INFINITY);
            ray.skip_backs = ray.one_sided = true;
            RayHit hit;
            if (!rays_first_hit(rays, ray, &hit))
                continue;
            plan.covered += cell;
            plan.level += hit.normal.y > 0.9F ? cell : 0;
            plan.ground += hit.normal.y > 0.9F && hit.distance > size.y / 2 ? cell : 0;
        }
    }
    return plan;
}

int guess_model(const char *path)
{
    g_autoptr(Scene) scene = scene_load(path, NULL);
    if (!scene)
        return UNLIKELY;
    Vec3 size = box_size(scene->bounds);
    float width = MIN(size.x, size.z);
    float length = MAX(size.x, size.z);
    if (moves(scene) || width < CUPBOARD_WIDTH)
        return LIKELY;
    Plan plan = survey_plan(scene);
    if (length < ROOM_WIDTH)
        return plan.ground > 0.6F ? UNLIKELY : LIKELY;
    /* Its units are unknown, so go by its shape: places are low and wide, with ground. */
    bool upright = size.y > width * 0.6F && size.y > length * 0.25F;
    bool sprawls = plan.covered < 0.5F && plan.level < plan.covered / 2; /* As a creature does. */
    return (upright || sprawls) && plan.ground < 0.3F ? LIKELY : UNLIKELY;
}
