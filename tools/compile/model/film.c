#include "compile/model/film.h"

#include "base/parallel.h"

/* A point's axes are filmed this share of the model's size long, as a thing held there might be. */
#define AXIS_SHARE 0.25F
/* A step may use an earlier key that is within this share of the tolerance. */
#define REUSE_SHARE 0.5F

static void shoot(gsize sample, void *data)
{
    const Film *film = data;
    const Motion *motion = film->motion;
    g_autoptr(Pose) pose = motion_pose(motion, (guint)sample);
    bool still = motion->figure->probes->len == 0;
    Vec3 *track = film->positions + sample * film->track_count;
    for (guint i = 0; i < film->details->len; i++) {
        const GArray *vertices = g_array_index(film->details, Detail, i).vertices;
        for (guint j = 0; j < vertices->len; j++) {
            const Corner *corner = &g_array_index(vertices, Corner, j);
            *track++ =
                still ? corner->position
                      : figure_vertex_position(motion->figure, pose->positions, corner->vertex);
        }
    }
    for (guint i = 0; i < motion->points->len; i++) {
        const Transform *node = &pose->nodes[g_array_index(motion->points, guint, i)];
        *track++ = node->origin;
        for (int axis = 0; axis < 3; axis++)
            *track++ = vec3_add(node->origin, vec3_scale(vec3_normalize(node->axis[axis]),
                                                         motion->figure->size * AXIS_SHARE));
    }
}

Film *film_new(const Motion *motion, const GArray *details)
{
    Film *film = g_new(Film, 1);
    *film = (Film){ .motion = motion, .details = details, .bounds = box_empty() };
    for (guint i = 0; i < details->len; i++)
        film->first_point_track += g_array_index(details, Detail, i).vertices->len;
    film->track_count = film->first_point_track + motion->points->len * TRACKS_PER_POINT;
    film->positions = g_new(Vec3, (gsize)motion->sample_count * film->track_count);
    parallel_for("Posing", motion->sample_count, shoot, film);
    for (guint sample = 0; sample < motion->sample_count; sample++) {
        for (guint i = 0; i < film->first_point_track; i++) {
            Vec3 point = film_sample(film, sample)[i];
            film->bounds =
                box_include(film->bounds, isnan(vec3_length(point)) ? vec3(INFINITY, 0, 0) : point);
        }
    }
    return film;
}

void film_free(Film *film)
{
    g_free(film->positions);
    g_free(film);
}

/* How far a sample is from a blend of two others. Gives up once that is past `limit`. */
static float blend_error(const Film *film, guint sample, guint from, guint to, float share,
                         float limit)
{
    const Vec3 *wanted = film_sample(film, sample);
    const Vec3 *first = film_sample(film, from);
    const Vec3 *second = film_sample(film, to);
    float worst = 0;
    for (guint i = 0; i < film->track_count && worst <= limit * limit; i++) {
        Vec3 gap = vec3_sub(vec3_lerp(first[i], second[i], share), wanted[i]);
        worst = MAX(worst, vec3_dot(gap, gap));
    }
    return sqrtf(worst);
}

/* A moment, and the sample whose pose is shown then. */
typedef struct Mark {
    guint sample, shown;
} Mark;

static float span_error(const Film *film, Mark from, Mark to, float limit)
{
    float worst = 0;
    for (guint sample = from.sample; sample <= to.sample && worst <= limit; sample++) {
        float share = (float)(sample - from.sample) / (float)MAX(to.sample - from.sample, 1);
        float error = blend_error(film, sample, from.shown, to.shown, share, limit);
        worst = MAX(worst, error);
    }
    return worst;
}

/* The latest sample up to `last` that one straight blend reaches: by doubling, then halving. */
static guint farthest_reach(const Film *film, Mark from, guint last, float tolerance)
{
    guint good = from.sample + 1;
    guint bad = last + 1;
    while (bad - good > 1) {
        guint next = bad > last ? MIN(2 * good - from.sample, last) : (good + bad) / 2;
        *(span_error(film, from, (Mark){ next, next }, tolerance) <= tolerance ? &good : &bad) =
            next;
    }
    return good;
}

/* Uses a key that there already is, if the span from `from` stays within the tolerance with it. */
static Mark add_step(Keying *keying, const Film *film, const Mark *from, guint sample,
                     float tolerance)
{
    KeyStep step = { sample, keying->keys->len };
    float nearest = tolerance * (from ? 1 : REUSE_SHARE);
    for (guint i = 0; i < keying->keys->len; i++) {
        Mark mark = { sample, g_array_index(keying->keys, guint, i) };
        float gap = span_error(film, mark, mark, nearest);
        if (gap <= nearest && (!from || span_error(film, *from, mark, tolerance) <= tolerance)) {
            nearest = gap;
            step.key = i;
        }
    }
    if (step.key == keying->keys->len)
        g_array_append_val(keying->keys, sample);
    g_array_append_val(keying->steps, step);
    Mark mark = { sample, g_array_index(keying->keys, guint, step.key) };
    float error = span_error(film, from ? *from : mark, mark, INFINITY);
    keying->error = MAX(keying->error, error);
    return mark;
}

static void key_clip(Keying *keying, const Film *film, const Clip *clip, float tolerance)
{
    guint last = clip->first_sample + clip->sample_count - 1;
    Mark mark = add_step(keying, film, NULL, clip->first_sample, tolerance);
    while (mark.sample < last)
        mark =
            add_step(keying, film, &mark, farthest_reach(film, mark, last, tolerance), tolerance);
}

Keying *keying_new(const Film *film, float tolerance)
{
    Keying *keying = g_new(Keying, 1);
    *keying = (Keying){ g_array_new(FALSE, FALSE, sizeof(guint)),
                        g_array_new(FALSE, FALSE, sizeof(KeyStep)), 0 };
    for (guint i = 0; i < film->motion->clips->len; i++)
        key_clip(keying, film, motion_clip(film->motion, i), tolerance);
    return keying;
}

void keying_free(Keying *keying)
{
    g_array_unref(keying->keys);
    g_array_unref(keying->steps);
    g_free(keying);
}
