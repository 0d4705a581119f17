#include "compile/level/tour.h"

#include "compile/level/gaze.h"
#include "compile/level/route.h"
#include "compile/level/walk.h"
#include "compile/level/waypoints.h"
#include "compile/level/winding.h"

#define STROLL 2.5F /* Metres a second. */
#define SLOWEST_RUN 3.6F
#define FASTEST_RUN 7.0F
#define WANTED_SPACE 1.0F
#define ELBOW_ROOM 0.25F
#define WANTED_HEADROOM 0.25F
#define LOWEST_EYE 1.2F
#define HIGHEST_EYE 2.4F
#define SHORTEST_WALK 6.0F

enum { PATH_SMOOTHING = 40, KEY_SMOOTHING = 8 };

static float vertical_reach(const Rays *rays, Vec3 eye, float direction, float most)
{
    return rays_reach(rays, ray_along(eye, vec3(0, direction, 0), most));
}

/* Whether a point may move from `old` to `new` without coming nearer to trouble. */
static bool is_no_worse(const Rays *rays, Vec3 old, Vec3 new)
{
    float space = walk_space(rays, new, WANTED_SPACE);
    float below = vertical_reach(rays, new, -1, INFINITY);
    float old_below = vertical_reach(rays, old, -1, INFINITY);
    float above = vertical_reach(rays, new, 1, WANTED_HEADROOM);
    return (space == WANTED_SPACE || space >= walk_space(rays, old, WANTED_SPACE) - 1e-3F) &&
           below >= MIN(old_below, LOWEST_EYE) && below <= MAX(old_below, HIGHEST_EYE) &&
           above >= vertical_reach(rays, old, 1, WANTED_HEADROOM);
}

/* Draws each point of a loop towards its neighbours, as far as the walls allow. */
static void relax(const Rays *rays, GArray *loop, int passes)
{
    Vec3 *points = (Vec3 *)loop->data;
    for (guint n = 0; n < passes * loop->len; n++) {
        guint i = n % loop->len;
        Vec3 before = points[(i + loop->len - 1) % loop->len], after = points[(i + 1) % loop->len];
        Vec3 wanted = vec3_lerp(points[i], vec3_lerp(before, after, 0.5F), 0.5F);
        Vec3 tries[] = { wanted, vec3(wanted.x, points[i].y, wanted.z),
                         vec3(points[i].x, wanted.y, points[i].z) };
        for (guint t = 0; t < G_N_ELEMENTS(tries); t++) {
            if (walk_is_clear(rays, before, tries[t]) && walk_is_clear(rays, tries[t], after) &&
                is_no_worse(rays, points[i], tries[t])) {
                points[i] = tries[t];
                break;
            }
        }
    }
}

/* Steps that fall between a path's points can graze a corner that the path itself clears. */
static void step_aside(const Rays *rays, GArray *loop)
{
    Vec3 *points = (Vec3 *)loop->data;
    for (guint i = 0; i < loop->len; i++) {
        Vec3 before = points[(i + loop->len - 1) % loop->len], after = points[(i + 1) % loop->len];
        Vec3 from = points[i];
        float best = walk_space(rays, from, ELBOW_ROOM);
        for (int way = 0; way < WALK_WAYS && best < ELBOW_ROOM; way++) {
            Vec3 aside = pose_forward((Pose){ .yaw = (float)(2 * G_PI * way / WALK_WAYS) });
            Vec3 to = vec3_add(from, vec3_scale(aside, ELBOW_ROOM));
            float space = walk_space(rays, to, ELBOW_ROOM);
            if (space > best && walk_is_clear(rays, before, to) && walk_is_clear(rays, to, after)) {
                best = space;
                points[i] = to;
            }
        }
    }
}

/* For each point, and once more for the first, the effort to get there: tight places take more. */
static float *measure_effort(const Rays *rays, const GArray *path)
{
    float *efforts = g_new0(float, path->len + 1);
    for (guint i = 0; i < path->len; i++) {
        Vec3 from = g_array_index(path, Vec3, i),
             to = g_array_index(path, Vec3, (i + 1) % path->len);
        float space = MAX(walk_space(rays, from, WANTED_SPACE), 0.3F);
        efforts[i + 1] =
            efforts[i] + vec3_distance(from, to) * WANTED_SPACE / space + fabsf(to.y - from.y);
    }
    return efforts;
}

/* Even steps of effort; a step that would cut a corner through a wall ends short of it. */
static GArray *pace(const Rays *rays, const GArray *path)
{
    g_autofree float *efforts = measure_effort(rays, path);
    float total = efforts[path->len];
    guint count =
        (guint)CLAMP(total / STROLL, TOUR_MIN_SECONDS, TOUR_MAX_SECONDS - 2) * TOUR_KEYS_PER_SECOND;
    const Vec3 *points = (const Vec3 *)path->data;
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Vec3));
    Vec3 last = points[0];
    for (guint step = 0, at = 0; step <= count; step++) {
        float effort = total * (float)step / (float)count;
        guint passed = at;
        while (at + 1 < path->len && efforts[at + 1] <= effort)
            at++;
        float part = (effort - efforts[at]) / MAX(efforts[at + 1] - efforts[at], 1e-6F);
        Vec3 next = vec3_lerp(points[at], points[(at + 1) % path->len], MIN(part, 1));
        while (passed < at && !walk_is_clear(rays, last, next)) {
            do
                passed++;
            while (passed < at && walk_is_clear(rays, last, points[passed + 1]));
            last = points[passed];
            g_array_append_val(steps, last);
        }
        last = next;
        if (step < count)
            g_array_append_val(steps, last);
    }
    return steps;
}

/* For a file with no floor to walk on. */
static void circle(GArray *keys, Box region)
{
    Vec3 centre = box_centre(region);
    float distance = MAX(vec3_length(box_size(region)) * 0.8F, 2);
    const int count = TOUR_MIN_SECONDS * TOUR_KEYS_PER_SECOND;
    for (int i = 0; i < count; i++) {
        Pose key = { .yaw = (float)(2 * G_PI * i / count), .pitch = -0.35F };
        key.position = vec3_sub(centre, vec3_scale(pose_forward(key), distance));
        g_array_append_val(keys, key);
    }
}

static float loop_length(const GArray *loop)
{
    float length = 0;
    for (guint i = 0; i < loop->len; i++)
        length += vec3_distance(g_array_index(loop, Vec3, i),
                                g_array_index(loop, Vec3, (i + 1) % loop->len));
    return length;
}

GArray *tour_plan(const LevelSource *source)
{
    GArray *keys = waypoints_tour(source->scene);
    if (keys)
        return keys;
    keys = g_array_new(FALSE, FALSE, sizeof(Pose));
    float speed = CLAMP(box_width(source->region) / 25, SLOWEST_RUN, FASTEST_RUN);
    g_autoptr(GArray) path = route_plan(source, speed * TOUR_MAX_SECONDS);
    if (loop_length(path) < SHORTEST_WALK) {
        circle(keys, source->region);
        return keys;
    }
    /* Smoothing pulls a loop in; a short one would shrink to nothing. */
    relax(source->rays, path, MIN(PATH_SMOOTHING, (int)(path->len * path->len / 400)));
    g_autoptr(GArray) steps = pace(source->rays, path);
    relax(source->rays, steps, KEY_SMOOTHING);
    step_aside(source->rays, steps);

    g_autoptr(GArray) lap = g_array_new(FALSE, FALSE, sizeof(Pose));
    for (guint i = 0; i < steps->len; i++)
        g_array_append_vals(lap, &(Pose){ .position = g_array_index(steps, Vec3, i) }, 1);
    guint start = gaze_plan(source, lap);
    g_array_append_vals(keys, &g_array_index(lap, Pose, start), lap->len - start);
    return g_array_append_vals(keys, lap->data, start);
}

Pose tour_pose(const GArray *keys, float seconds)
{
    float whole, part = modff(seconds * TOUR_KEYS_PER_SECOND, &whole);
    Pose from = g_array_index(keys, Pose, (guint)whole % keys->len);
    Pose to = g_array_index(keys, Pose, ((guint)whole + 1) % keys->len);
    return (Pose){ vec3_lerp(from.position, to.position, part),
                   from.yaw + angle_between(from.yaw, to.yaw) * part,
                   from.pitch + (to.pitch - from.pitch) * part };
}
