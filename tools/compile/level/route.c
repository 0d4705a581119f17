#include "compile/level/route.h"

#include "base/parallel.h"
#include "compile/level/sample.h"
#include "compile/level/walk.h"
#include "compile/level/winding.h"

#define VIEW_DISTANCE 30.0F
#define PATCH_SIZE 3.0F /* Surfaces are counted as seen in cubes of this size. */
#define DULL_SHARE 0.2F /* Of the best view: a place that shows less is not worth a visit. */
#define PLAIN_FACES 6
#define MOST_FACES 500
#define TRODDEN_REACH 2.5F
#define TRODDEN_TOLL 2.5F

enum { LOOKOUTS = 600, LOOKOUT_RAYS = 160, MOST_STOPS = 9, PATCH_SLOTS = 1 << 18 };

typedef struct Lookout {
    guint stand;
    guint count;
    struct {
        guint slot;
        float worth;
    } patches[LOOKOUT_RAYS];
} Lookout;

typedef struct Planner {
    const LevelSource *source;
    GArray *stands;
    Lookout *lookouts;
    guint lookout_count;
    guint *seen; /* For each patch's slot, `stamp` if it has been seen. */
    guint stamp;
    float *faces; /* For each slot, how many are there: artists put detail where it matters. */
    guint stop_count;
    guint stops[MOST_STOPS];    /* Stands, in the order of the walk. */
    WalkStep *ways[MOST_STOPS]; /* From each. */
} Planner;

float route_interest(const Rays *rays, const RayHit *hit)
{
    const Polygon *polygon = rays_polygon(rays, hit->polygon);
    float upright = 1 - hit->normal.y * hit->normal.y;
    return (0.25F + 0.75F * upright) * (0.3F + 0.7F / sqrtf(1 + polygon_area(polygon)));
}

static guint patch_slot(Vec3 point)
{
    guint slot = 0;
    for (int i = 0; i < 3; i++)
        slot = slot * 92821 + (guint)(int)floorf(point.axis[i] / PATCH_SIZE + 0.37F);
    return slot % PATCH_SLOTS;
}

static void look_out(gsize index, void *data)
{
    Planner *planner = data;
    const Rays *rays = planner->source->rays;
    Lookout *lookout = &planner->lookouts[index];
    const Stand *stand = walk_stand(planner->stands, lookout->stand);
    for (guint i = 0; i < LOOKOUT_RAYS; i++) {
        Vec3 way = vec3_normalize(vec3_mul(sample_sphere(i, LOOKOUT_RAYS), vec3(1, 0.3F, 1)));
        Ray ray = ray_along(stand->eye, way, VIEW_DISTANCE);
        RayHit hit;
        if (!rays_first_hit(rays, ray, &hit) || hit.back)
            continue;
        guint slot = patch_slot(ray_point(ray, hit.distance)), known = 0;
        while (known < lookout->count && lookout->patches[known].slot != slot)
            known++;
        lookout->count += known == lookout->count;
        lookout->patches[known].slot = slot;
        lookout->patches[known].worth =
            MAX(lookout->patches[known].worth,
                route_interest(rays, &hit) * sqrtf(stand->space) *
                    (1 + MIN(planner->faces[slot], MOST_FACES) / PLAIN_FACES));
    }
}

/* The roomier of a few stands from each stretch of the array. */
static void place_lookouts(Planner *planner)
{
    guint total = planner->stands->len, count = planner->lookout_count = MIN(total, LOOKOUTS);
    planner->lookouts = g_new0(Lookout, count);
    for (guint i = 0; i < count; i++) {
        float most = 0;
        for (guint n = 3 * i; n < 3 * i + 3; n++) {
            guint stand = MIN((guint)((i + (double)sample_square(n).x) * total / count), total - 1);
            if (walk_stand(planner->stands, stand)->space > most) {
                most = walk_stand(planner->stands, stand)->space;
                planner->lookouts[i].stand = stand;
            }
        }
    }
    parallel_for(NULL, count, look_out, planner);
}

static float novelty(const Planner *planner, const Lookout *lookout)
{
    float sum = 0;
    for (guint i = 0; i < lookout->count; i++)
        if (planner->seen[lookout->patches[i].slot] != planner->stamp)
            sum += lookout->patches[i].worth;
    return sum;
}

static float outlook(const Lookout *lookout)
{
    float sum = 0;
    for (guint i = 0; i < lookout->count; i++)
        sum += lookout->patches[i].worth;
    return sum;
}

static void mark_seen(Planner *planner, const Lookout *lookout)
{
    for (guint i = 0; i < lookout->count; i++)
        planner->seen[lookout->patches[i].slot] = planner->stamp;
}

static guint area_of(const Planner *planner, const Lookout *lookout)
{
    return walk_stand(planner->stands, lookout->stand)->area;
}

/* The best lookout of the area from which most can be seen: not the roof, and not a ledge. */
static const Lookout *choose_first(Planner *planner)
{
    const Lookout *first = planner->lookouts, *end = first + planner->lookout_count, *best = first;
    float most = 0;
    for (const Lookout *seed = first; seed < end; seed++) {
        planner->stamp++;
        float total = 0, own = novelty(planner, seed);
        bool is_best_of_area = true;
        for (const Lookout *other = first; other < end && is_best_of_area; other++)
            is_best_of_area =
                area_of(planner, other) != area_of(planner, seed) || novelty(planner, other) <= own;
        for (const Lookout *other = first; other < end && is_best_of_area; other++) {
            if (area_of(planner, other) == area_of(planner, seed)) {
                total += novelty(planner, other);
                mark_seen(planner, other);
            }
        }
        if (total > most) {
            most = total;
            best = seed;
        }
    }
    planner->stamp++;
    return best;
}

static void add_stop(Planner *planner, const Lookout *lookout, guint at)
{
    for (guint i = planner->stop_count++; i > at; i--) {
        planner->stops[i] = planner->stops[i - 1];
        planner->ways[i] = planner->ways[i - 1];
    }
    planner->stops[at] = lookout->stand;
    planner->ways[at] = walk_from(planner->stands, lookout->stand);
    mark_seen(planner, lookout);
}

/* The fewest metres that a visit adds, and where in the order it then comes. */
static float detour(const Planner *planner, guint stand, guint *at, float *nearest)
{
    float least = INFINITY;
    *nearest = INFINITY;
    for (guint i = 0; i < planner->stop_count && !isinf(planner->ways[0][stand].cost); i++) {
        guint next = (i + 1) % planner->stop_count;
        float added = planner->ways[i][stand].length + planner->ways[next][stand].length -
                      planner->ways[i][planner->stops[next]].length;
        *nearest = MIN(*nearest, planner->ways[i][stand].length);
        if (added < least) {
            least = added;
            *at = i + 1;
        }
    }
    return least;
}

static void choose_stops(Planner *planner, float longest)
{
    const Lookout *first = choose_first(planner);
    float dull = DULL_SHARE * outlook(first);
    add_stop(planner, first, 0);
    for (float left = longest; planner->stop_count < MOST_STOPS;) {
        const Lookout *best = NULL;
        float best_score = 0, best_added = 0;
        guint best_at = 0;
        for (guint i = 0; i < planner->lookout_count; i++) {
            guint at = 0;
            float nearest, added = detour(planner, planner->lookouts[i].stand, &at, &nearest);
            if (added > MIN(left, 0.7F * longest) || nearest < longest / 30 ||
                outlook(&planner->lookouts[i]) < dull)
                continue;
            /* Stops keep apart, so that the walk spans the level. */
            float score =
                (novelty(planner, &planner->lookouts[i]) + 0.1F) * sqrtf(MIN(nearest, longest / 6));
            if (score > best_score) {
                best = &planner->lookouts[i];
                best_score = score;
                best_added = added;
                best_at = at;
            }
        }
        if (!best)
            return;
        add_stop(planner, best, best_at);
        left -= best_added;
    }
}

/* Joins the stops. Ground already walked costs more, so that the way back is another. */
static void walk_round(const Planner *planner, GArray *eyes)
{
    GArray *stands = planner->stands;
    for (guint i = 0; i < planner->stop_count; i++) {
        guint to = planner->stops[(i + 1) % planner->stop_count], first = eyes->len;
        g_autofree WalkStep *steps = walk_from(stands, to);
        for (guint at = planner->stops[i]; at != to; at = steps[at].previous)
            g_array_append_val(eyes, walk_stand(stands, at)->eye);
        for (guint e = first; e < eyes->len; e += 2) {
            Box near =
                box_grown(box_include(box_empty(), g_array_index(eyes, Vec3, e)), TRODDEN_REACH);
            for (guint s = 0; s < stands->len; s++)
                if (box_holds(near, walk_stand(stands, s)->eye))
                    walk_stand(stands, s)->toll = TRODDEN_TOLL;
        }
    }
}

GArray *route_plan(const LevelSource *source, float longest)
{
    GArray *eyes = g_array_new(FALSE, FALSE, sizeof(Vec3));
    g_autoptr(GArray) stands = walk_survey(source);
    if (stands->len == 0)
        return eyes;
    g_autofree guint *seen = g_new0(guint, PATCH_SLOTS);
    g_autofree float *faces = g_new0(float, PATCH_SLOTS);
    for (guint i = 0; i < source->scene->polygons->len; i++)
        faces[patch_slot(polygon_centre(rays_polygon(source->rays, i)))]++;
    Planner planner = { source, stands, .seen = seen, .faces = faces };
    place_lookouts(&planner);
    choose_stops(&planner, longest);
    walk_round(&planner, eyes);
    for (guint i = 0; i < planner.stop_count; i++)
        g_free(planner.ways[i]);
    g_free(planner.lookouts);
    return eyes;
}
