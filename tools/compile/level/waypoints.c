#include "compile/level/waypoints.h"

#include "compile/level/tour.h"

#define PREFIX "tour"
#define SPEED 2.6F     /* Metres a second. */
#define TURN_RATE 0.5F /* Radians a second. */
#define LONGEST_LEG 30 /* Seconds. */

enum { MAX_WAYPOINTS = 256 };

typedef struct Waypoint {
    Vec3 position, forward;
    int keys; /* To the next. */
} Waypoint;

/* "tour 2" comes before "tour 10", whatever the locale. */
static int by_name(gconstpointer a, gconstpointer b)
{
    const char *first = (*(const Node *const *)a)->name;
    const char *second = (*(const Node *const *)b)->name;
    size_t first_length = strlen(first);
    size_t second_length = strlen(second);
    if (first_length != second_length)
        return first_length < second_length ? -1 : 1;
    return g_ascii_strcasecmp(first, second);
}

static GArray *find_waypoints(const Scene *scene)
{
    g_autoptr(GPtrArray) cameras = g_ptr_array_new();
    for (guint i = 0; i < scene->nodes->len; i++) {
        const Node *node = scene_node(scene, i);
        if (node->is_camera && g_ascii_strncasecmp(node->name, PREFIX, strlen(PREFIX)) == 0)
            g_ptr_array_add(cameras, (gpointer)node);
    }
    g_ptr_array_sort(cameras, by_name);

    GArray *waypoints = g_array_new(FALSE, FALSE, sizeof(Waypoint));
    for (guint i = 0; i < MIN(cameras->len, MAX_WAYPOINTS); i++) {
        const Transform *world = &((const Node *)cameras->pdata[i])->world;
        Waypoint waypoint = { world->origin, vec3_normalize(vec3_scale(world->axis[2], -1)), 0 };
        g_array_append_val(waypoints, waypoint);
    }
    return waypoints;
}

static int keys_between(const Waypoint *from, const Waypoint *to)
{
    float turn = acosf(CLAMP(vec3_dot(from->forward, to->forward), -1, 1));
    float seconds = MAX(vec3_distance(from->position, to->position) / SPEED, turn / TURN_RATE);
    return (int)ceilf(CLAMP(seconds, 1, LONGEST_LEG) * TOUR_KEYS_PER_SECOND);
}

/*
 * The cubic from points[1] to points[2] whose speed at each is that from the point before to the
 * point after. `keys` are the lengths in time of the three legs.
 */
static Vec3 spline(const Vec3 points[4], const float keys[3], float t)
{
    Vec3 leaving = vec3_scale(vec3_sub(points[2], points[0]), keys[1] / (keys[0] + keys[1]));
    Vec3 arriving = vec3_scale(vec3_sub(points[3], points[1]), keys[1] / (keys[1] + keys[2]));
    Vec3 bend = vec3_sub(vec3_scale(leaving, 1 - t), vec3_scale(arriving, t));
    return vec3_add(vec3_lerp(points[1], points[2], t * t * (3 - 2 * t)),
                    vec3_scale(bend, t * (1 - t)));
}

static void add_leg(GArray *keys, const GArray *waypoints, guint from)
{
    Vec3 positions[4];
    Vec3 forwards[4];
    float lengths[4];
    for (guint i = 0; i < 4; i++) {
        guint index = (from + waypoints->len + i - 1) % waypoints->len;
        const Waypoint *waypoint = &g_array_index(waypoints, Waypoint, index);
        positions[i] = waypoint->position;
        forwards[i] = waypoint->forward;
        lengths[i] = (float)waypoint->keys;
    }
    for (int key = 0; key < (int)lengths[1]; key++) {
        float t = (float)key / lengths[1];
        Vec3 forward = spline(forwards, lengths, t);
        Pose pose = { spline(positions, lengths, t), atan2f(-forward.x, -forward.z),
                      atan2f(forward.y, hypotf(forward.x, forward.z)) };
        g_array_append_val(keys, pose);
    }
}

GArray *waypoints_tour(const Scene *scene)
{
    g_autoptr(GArray) waypoints = find_waypoints(scene);
    if (waypoints->len < 2)
        return NULL;
    Waypoint *all = (Waypoint *)waypoints->data;
    for (guint i = 0; i < waypoints->len; i++)
        all[i].keys = keys_between(&all[i], &all[(i + 1) % waypoints->len]);

    GArray *keys = g_array_new(FALSE, FALSE, sizeof(Pose));
    for (guint i = 0; i < waypoints->len; i++)
        add_leg(keys, waypoints, i);
    return keys;
}
