#include "compile/level/gaze.h"

#include "base/parallel.h"
#include "compile/level/route.h"

#include <string.h>

#define TOO_NEAR 2.5F /* Metres: a wall this close spoils a view. */
#define BEST_DEPTH 14.0F
#define TOO_FAR 60.0F
#define FORWARD_WORTH                                                                              \
    0.16F                 /* Of looking where one is going, against a view's worth of up to 1.     \
                           */
#define DETAIL_WORTH 5.0F /* Of all a level's faces, were they in view. */
#define TURN_COST 0.035F
#define ROW_ANGLE 0.13F

enum {
    HEADINGS = 32,
    HALF_VIEW = 3,
    HALF_ROWS = 3,
    FASTEST_TURN = 2,
    SMOOTHING = 10,
    DETAILS = 300
};

typedef struct Outlook {
    float worth[HEADINGS]; /* Of the picture, with a liking for the way ahead. */
    float pitch[HEADINGS];
} Outlook;

typedef struct Gazer {
    const Rays *rays;
    const GArray *polygons;
    Pose *keys;
    guint count;
    Outlook *outlooks;
} Gazer;

static float heading_yaw(int heading)
{
    return (float)(2 * G_PI * heading / HEADINGS);
}

static int turned(int heading, int by)
{
    return (heading + by + HEADINGS) % HEADINGS;
}

static float ray_worth(const Rays *rays, Pose pose)
{
    RayHit hit;
    if (!rays_first_hit(rays, ray_along(pose.position, pose_forward(pose), TOO_FAR), &hit))
        return pose.pitch < 0 ? -0.15F : 0; /* The sky is fine, and the end of the world is not. */
    if (hit.back) /* It is not drawn: a flaw from near, and hardly noticed from afar. */
        return -MIN(TOO_NEAR / hit.distance, 1) / 2;
    if (hit.distance < TOO_NEAR)
        return hit.distance / TOO_NEAR - 1;
    return route_interest(rays, &hit) * sqrtf(MIN((hit.distance - TOO_NEAR) / BEST_DEPTH, 1));
}

/* Rays miss small things. Faces picked evenly by number are mostly on them. */
static void add_details(const Gazer *gazer, Vec3 eye, float worths[HEADINGS])
{
    for (guint i = 0; i < DETAILS; i++) {
        guint index = (guint)((guint64)i * gazer->polygons->len / DETAILS);
        Ray ray = ray_between(eye, polygon_centre(rays_polygon(gazer->rays, index)));
        ray.far -= TOO_NEAR / 2; /* A thing's far side counts too. */
        if (ray.far < TOO_NEAR / 2 || ray.far > TOO_FAR || fabsf(ray.direction.y) > 0.5F ||
            rays_blocked(gazer->rays, ray))
            continue;
        float yaw = atan2f(-ray.direction.x, -ray.direction.z);
        worths[turned(0, (int)lrintf(yaw / heading_yaw(1)))] += DETAIL_WORTH / DETAILS;
    }
}

static void look_round(gsize index, void *data)
{
    Gazer *gazer = data;
    Vec3 eye = gazer->keys[index].position;
    float worths[HEADINGS] = { 0 }, goods[HEADINGS] = { 0 }, pulls[HEADINGS] = { 0 };
    for (int heading = 0; heading < HEADINGS; heading++) {
        for (int row = -HALF_ROWS; row <= HALF_ROWS; row++) {
            Pose pose = { eye, heading_yaw(heading), ROW_ANGLE * (float)row - 0.02F };
            float worth = ray_worth(gazer->rays, pose);
            worths[heading] += worth / (2 * HALF_ROWS + 1);
            goods[heading] += MAX(worth, 0);
            pulls[heading] += MAX(worth, 0) * pose.pitch;
        }
    }
    add_details(gazer, eye, worths);
    Vec3 ahead = vec3_sub(gazer->keys[(index + 4) % gazer->count].position, eye);
    ahead = vec3_normalize(vec3(ahead.x, 0, ahead.z));
    Outlook *outlook = &gazer->outlooks[index];
    for (int heading = 0; heading < HEADINGS; heading++) {
        float view = 0, good = 1, pull = 0;
        for (int by = -HALF_VIEW; by <= HALF_VIEW; by++) {
            float weight = (float)(HALF_VIEW + 1 - abs(by)) / ((HALF_VIEW + 1) * (HALF_VIEW + 1));
            view += worths[turned(heading, by)] * weight;
            good += goods[turned(heading, by)];
            pull += pulls[turned(heading, by)];
        }
        Vec3 forward = pose_forward((Pose){ .yaw = heading_yaw(heading) });
        outlook->worth[heading] = view + FORWARD_WORTH * vec3_dot(forward, ahead);
        outlook->pitch[heading] = 0.7F * pull / good;
    }
}

/* The best headings for a lap that starts and ends on `start`, and their worth. */
static float best_lap(const Gazer *gazer, int start, guint8 *headings)
{
    g_autofree guint8 *came_from = g_new(guint8, gazer->count * HEADINGS);
    float totals[HEADINGS], next[HEADINGS];
    for (int heading = 0; heading < HEADINGS; heading++)
        totals[heading] = heading == start ? 0 : -INFINITY;
    for (guint key = 0; key < gazer->count; key++) {
        for (int heading = 0; heading < HEADINGS; heading++) {
            int best = heading;
            next[heading] = -INFINITY;
            for (int by = -FASTEST_TURN; by <= FASTEST_TURN; by++) {
                float total = totals[turned(heading, by)] - TURN_COST * (float)(by * by * abs(by));
                if (total > next[heading]) {
                    next[heading] = total;
                    best = turned(heading, by);
                }
            }
            next[heading] += gazer->outlooks[key].worth[heading];
            came_from[key * HEADINGS + heading] = (guint8)best;
        }
        memcpy(totals, next, sizeof(totals));
    }
    for (int key = (int)gazer->count - 1, heading = start; key >= 0; key--) {
        headings[key] = (guint8)heading;
        heading = came_from[key * HEADINGS + heading];
    }
    return totals[start];
}

static void smooth(Pose *keys, guint count)
{
    g_autofree Pose *old = g_memdup2(keys, count * sizeof(Pose));
    for (guint i = 0; i < count; i++) {
        const Pose *before = &old[(i + count - 1) % count], *after = &old[(i + 1) % count];
        keys[i].yaw +=
            (angle_between(old[i].yaw, before->yaw) + angle_between(old[i].yaw, after->yaw)) / 4;
        keys[i].pitch = (before->pitch + old[i].pitch + after->pitch) / 3;
    }
}

guint gaze_plan(const LevelSource *source, GArray *keys)
{
    g_autofree Outlook *outlooks = g_new(Outlook, keys->len);
    Gazer gazer = { source->rays, source->scene->polygons, (Pose *)keys->data, keys->len,
                    outlooks };
    parallel_for(NULL, keys->len, look_round, &gazer);

    g_autofree guint8 *headings = g_new(guint8, keys->len);
    int best_start = 0;
    float most = -INFINITY;
    for (int start = 0; start < HEADINGS; start++) {
        float worth = best_lap(&gazer, start, headings);
        if (worth > most) {
            most = worth;
            best_start = start;
        }
    }
    best_lap(&gazer, best_start, headings);

    guint best = 0;
    for (guint i = 0; i < keys->len; i++) {
        gazer.keys[i].yaw = heading_yaw(headings[i]);
        gazer.keys[i].pitch = outlooks[i].pitch[headings[i]];
        if (outlooks[i].worth[headings[i]] > outlooks[best].worth[headings[best]])
            best = i;
    }
    for (int pass = 0; pass < SMOOTHING; pass++)
        smooth(gazer.keys, gazer.count);
    return best;
}
