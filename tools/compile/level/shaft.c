#include "compile/level/shaft.h"

#include "base/order.h"

#define TINY 1e-6F

#define WITNESS_INSET 0.1F

enum {
    WITNESSES = 4,
    RAY_WORK = 12, /* A ray takes about as long as so many openings. */
    FACING_WORK = 4,
};

struct Shafts {
    const LevelSource *source;
    const Rooms *rooms;
    const VisibilityTarget *targets;
    guint count;
    const Presence *presences;
    guint *first_presence; /* For each target, and one more. */
    GArray *entrances;     /* Opening, in the order of the rooms that they lead into. */
    guint *first_entrance; /* For each room, and one more. */
};

typedef struct Shaft {
    Box target, eyes;
} Shaft;

typedef struct Prover {
    const Shafts *shafts;
    guint target;
    bool *is_start; /* By room. */
    guint *visits;  /* By room: the last flood to come there. */
    guint *stack;
    guint flood, depth;
    gsize work;
} Prover;

static int compare_entrances(gconstpointer first, gconstpointer second)
{
    const Opening *a = first, *b = second;
    return ORDER(a->to, b->to);
}

Shafts *shafts_new(const LevelSource *source, const Rooms *rooms, const GArray *presences,
                   const VisibilityTarget *targets, guint count)
{
    Shafts *shafts = g_new(Shafts, 1);
    *shafts = (Shafts){ source,
                        rooms,
                        targets,
                        count,
                        (const Presence *)presences->data,
                        g_new0(guint, count + 1),
                        g_array_copy(rooms->openings),
                        g_new0(guint, rooms->rooms->len + 1) };
    for (guint i = 0; i < presences->len; i++)
        shafts->first_presence[shafts->presences[i].target + 1]++;
    for (guint t = 0; t < count; t++)
        shafts->first_presence[t + 1] += shafts->first_presence[t];
    g_array_sort(shafts->entrances, compare_entrances);
    for (guint i = 0; i < shafts->entrances->len; i++) {
        Opening *opening = &g_array_index(shafts->entrances, Opening, i);
        opening->bounds = box_grown(opening->bounds, ROOMS_TOLERANCE / 4);
        shafts->first_entrance[opening->to + 1]++;
    }
    for (guint r = 0; r < rooms->rooms->len; r++)
        shafts->first_entrance[r + 1] += shafts->first_entrance[r];
    return shafts;
}

void shafts_free(Shafts *shafts)
{
    g_free(shafts->first_presence);
    g_free(shafts->first_entrance);
    g_array_unref(shafts->entrances);
    g_free(shafts);
}

/* The share of the way at which each side of a shaft passes a coordinate is linear in it. */
typedef struct Sides {
    float start[6], inverse_rate[6];
    float opens[6]; /* 1 where the side moves outwards, and so bounds the share from below. */
} Sides;

static inline Sides sides_of(const Shaft *shaft)
{
    Sides sides;
    for (int i = 0; i < 3; i++) {
        sides.start[i] = shaft->target.min.axis[i];
        sides.start[i + 3] = -shaft->target.max.axis[i];
        sides.inverse_rate[i] = shaft->eyes.min.axis[i] - sides.start[i];
        sides.inverse_rate[i + 3] = -shaft->eyes.max.axis[i] - sides.start[i + 3];
    }
    for (int i = 0; i < 6; i++) {
        float rate = sides.inverse_rate[i];
        sides.opens[i] = rate < TINY ? 1 : 0;
        sides.inverse_rate[i] = 1 / (rate < TINY ? MIN(rate, -TINY) : rate);
    }
    return sides;
}

/* Whether there is a share of the way at which the shaft overlaps `gap` on all three axes. */
static inline bool overlaps(const Sides *sides, const Box *gap)
{
    float from = 0, to = 1;
#pragma GCC unroll 6
    for (int i = 0; i < 6; i++) {
        float edge = i < 3 ? gap->max.axis[i % 3] : -gap->min.axis[i % 3];
        float share = (edge - sides->start[i]) * sides->inverse_rate[i];
        float lower = share * sides->opens[i], upper = share - lower + sides->opens[i];
        from = MAX(from, lower);
        to = MIN(to, upper);
    }
    return from <= to;
}

/* Returns whether the shaft has come to the eyes. */
static inline bool arrive(Prover *prover, guint room)
{
    prover->visits[room] = prover->flood;
    prover->stack[prover->depth++] = room;
    return prover->is_start[room];
}

static bool floods_through(Prover *prover, const Shaft *shaft)
{
    const Shafts *shafts = prover->shafts;
    prover->flood++;
    prover->depth = 0;
    for (guint i = shafts->first_presence[prover->target];
         i < shafts->first_presence[prover->target + 1]; i++) {
        const Presence *presence = &shafts->presences[i];
        if (!box_is_empty(box_common(presence->bounds, shaft->target)) &&
            arrive(prover, presence->room))
            return true;
    }
    Sides sides = sides_of(shaft);
    while (prover->depth > 0) {
        guint room = prover->stack[--prover->depth];
        prover->work += shafts->first_entrance[room + 1] - shafts->first_entrance[room];
        for (guint i = shafts->first_entrance[room]; i < shafts->first_entrance[room + 1]; i++) {
            const Opening *opening = &g_array_index(shafts->entrances, Opening, i);
            if (prover->visits[opening->from] != prover->flood &&
                overlaps(&sides, &opening->bounds) &&
                box_reach(shaft->target, opening->plane) >= 0 &&
                box_reach(shaft->eyes, plane_flipped(opening->plane)) >= 0 &&
                arrive(prover, opening->from))
                return true;
        }
    }
    return false;
}

static bool faces(const Prover *prover, const Polygon *polygon, Box eyes)
{
    Plane plane = { polygon->normal, vec3_dot(polygon->normal, polygon->corners[0].position) };
    return box_reach(eyes, plane) > 0 ||
           scene_material(prover->shafts->source->scene, polygon->material)->two_sided;
}

/* Of the target's faces that any of the eyes is in front of. */
static Box facing_bounds(const Prover *prover, Box eyes)
{
    const VisibilityTarget *target = &prover->shafts->targets[prover->target];
    Box bounds = target->polygons ? box_empty() : target->box;
    for (guint i = 0; target->polygons && i < target->polygons->len; i++) {
        const Polygon *polygon = &g_array_index(target->polygons, Polygon, i);
        if (faces(prover, polygon, eyes))
            bounds = box_union(bounds, polygon_bounds(polygon));
    }
    return bounds;
}

static Vec3 near_corner(Box box, guint corner)
{
    Vec3 point = box.min;
    for (int i = 0; i < 3; i++)
        if (corner >> i & 1)
            point.axis[i] = box.max.axis[i];
    return vec3_lerp(point, box_centre(box), WITNESS_INSET);
}

/* Tries a few rays, to spare a proof that must fail. */
static bool is_witnessed(Prover *prover, const Shaft *shaft)
{
    static const guint8 corners[WITNESSES] = { 2, 7, 3, 6 }; /* The upper ones see most. */
    const GArray *polygons = prover->shafts->targets[prover->target].polygons;
    for (guint i = 0; i < WITNESSES; i++) {
        Vec3 eye = near_corner(shaft->eyes, corners[i]),
             point = near_corner(shaft->target, corners[i]);
        if (polygons) {
            const Polygon *polygon =
                &g_array_index(polygons, Polygon, (gsize)i * polygons->len / WITNESSES);
            if (!faces(prover, polygon, (Box){ eye, eye }))
                continue;
            point = polygon_centre(polygon);
        }
        Ray ray = ray_between(eye, point);
        ray.far = MAX(ray.far - 2 * ROOMS_SLACK, 0);
        prover->work += RAY_WORK;
        if (!rays_blocked(prover->shafts->source->rays, ray))
            return true;
    }
    return false;
}

static bool is_hidden(Prover *prover, Box eyes, bool thorough)
{
    Box bounds = facing_bounds(prover, eyes);
    prover->work += FACING_WORK;
    Shaft shaft = { box_grown(bounds, ROOMS_SLACK), eyes };
    return box_is_empty(bounds) ||
           (thorough && !is_witnessed(prover, &shaft) && !floods_through(prover, &shaft));
}

gsize shafts_refine(const Shafts *shafts, const GArray *starts, bool thorough, guint8 *bits)
{
    guint room_count = shafts->rooms->rooms->len;
    g_autofree bool *is_start = g_new0(bool, room_count);
    g_autofree guint *visits = g_new0(guint, room_count);
    g_autofree guint *stack = g_new(guint, room_count);
    Prover prover = { shafts, .is_start = is_start, .visits = visits, .stack = stack };
    Box eyes = box_empty();
    for (guint i = 0; i < starts->len; i++) {
        guint room = g_array_index(starts, guint, i);
        is_start[room] = true;
        eyes = box_union(eyes, box_grown(rooms_room(shafts->rooms, room)->bounds, ROOMS_SLACK));
    }
    for (guint t = 0; t < shafts->count; t++) {
        prover.target = t;
        if ((bits[t / 8] >> t % 8 & 1) && is_hidden(&prover, eyes, thorough))
            bits[t / 8] &= (guint8) ~(1 << t % 8);
    }
    return prover.work;
}
