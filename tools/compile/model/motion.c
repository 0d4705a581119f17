#include "compile/model/motion.h"

#include "base/error.h"

/* A multiple of 24, 30 and 60, so that samples fall on the artist's own keys. */
#define SAMPLES_A_SECOND 120.0F
#define MAX_SAMPLES 30000.0F
#define MAX_SAMPLED_VERTICES 1e8F
#define MAX_PROBES 96
#define MAX_PROBED_VERTICES 10000000
#define MAX_CLIPS 1000
#define MAX_CLIP_SECONDS 3600

const OptionSpec motion_options[] = {
    { .name = "clips", .type = OPTION_WORDS },
    { .name = "events", .type = OPTION_WORDS },
    { .name = "points", .type = OPTION_WORDS },
    { "fps", OPTION_NUMBER, .preset = "24", .min = 1, .max = 240 },
    { 0 },
};

static void clip_clear(gpointer data)
{
    Clip *clip = data;
    g_free(clip->name);
    g_array_unref(clip->events);
}

void motion_free(Motion *motion)
{
    g_clear_pointer(&motion->frames, g_ptr_array_unref);
    g_array_unref(motion->clips);
    g_ptr_array_unref(motion->event_names);
    g_array_unref(motion->points);
    g_free(motion);
}

Pose *motion_pose(const Motion *motion, guint sample)
{
    const Scene *scene = motion->figure->scene;
    const Clip *clip = motion_clip(motion, 0);
    while (sample >= clip->first_sample + clip->sample_count)
        clip++;
    guint step = sample - clip->first_sample;
    Pose *pose = scene_pose(scene, clip->source,
                            clip->seconds * (float)step / (float)MAX(clip->sample_count - 1, 1));
    const Pose *frame = clip->frame_count
                            ? motion->frames->pdata[clip->first_frame + step % clip->frame_count]
                            : pose;
    for (guint i = 0; i < pose->vertex_count; i++)
        pose->positions[i] = vec3_scale(frame->positions[i], motion->figure->scale);
    for (guint i = 0; i < scene->nodes->len; i++)
        pose->nodes[i].origin = vec3_scale(pose->nodes[i].origin, motion->figure->scale);
    return pose;
}

static gboolean plan_samples(Motion *motion, GError **error)
{
    const Scene *scene = motion->figure->scene;
    if (motion->clips->len > MAX_CLIPS)
        return fail(error, scene->path, "it has over %d clips; choose some with 'clips'",
                    MAX_CLIPS);
    float seconds = 0;
    for (guint i = 0; i < motion->clips->len; i++) {
        const Clip *clip = motion_clip(motion, i);
        if (!(clip->seconds <= MAX_CLIP_SECONDS))
            return fail(
                error, scene->path,
                "the clip '%s' lasts over an hour; shorten it, or choose others with 'clips'",
                clip->name);
        seconds += clip->seconds;
    }
    float most = MIN(MAX_SAMPLES, MAX_SAMPLED_VERTICES / (float)(scene->polygons->len * 3));
    float rate = SAMPLES_A_SECOND;
    while (seconds * rate > most)
        rate /= 2;
    for (guint i = 0; i < motion->clips->len; i++) {
        Clip *clip = motion_clip(motion, i);
        if (clip->frame_count == 0)
            clip->sample_count = clip->seconds < 0.5F / SAMPLES_A_SECOND
                                     ? 1
                                     : 1 + (guint)MAX(lroundf(clip->seconds * rate), 1);
        clip->first_sample = motion->sample_count;
        motion->sample_count += clip->sample_count;
    }
    return TRUE;
}

/* The middle of each clip, and then samples scattered through them all. */
static void take_probes(const Motion *motion, Figure *figure)
{
    const double golden = 0.6180339887498949;
    guint count = CLAMP(MAX_PROBED_VERTICES / (figure->scene->polygons->len * 3), 1, MAX_PROBES);
    for (guint i = 0; i < MIN(count, motion->sample_count + motion->clips->len); i++) {
        const Clip *clip = i < motion->clips->len ? motion_clip(motion, i) : NULL;
        guint sample = clip ? clip->first_sample + clip->sample_count / 2
                            : (guint)(fmod(i * golden, 1) * motion->sample_count);
        g_ptr_array_add(figure->probes, motion_pose(motion, sample));
    }
}

Motion *motion_load(Figure *figure, GError **error)
{
    g_autoptr(Motion) motion = g_new(Motion, 1);
    *motion = (Motion){ .figure = figure,
                        .frames = scene_series(figure->scene, error),
                        .clips = g_array_new(FALSE, FALSE, sizeof(Clip)),
                        .event_names = g_ptr_array_new_with_free_func(g_free),
                        .points = g_array_new(FALSE, FALSE, sizeof(guint)) };
    g_array_set_clear_func(motion->clips, clip_clear);
    if (!motion->frames || !motion_choose(motion, error) || !plan_samples(motion, error))
        return NULL;
    if (motion->frames->len > 0 || figure->scene->clip_count > 0)
        take_probes(motion, figure);
    return g_steal_pointer(&motion);
}
