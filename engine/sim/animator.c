#include "format/model.h"

#include <dn/animator.h>
#include <dn/assert.h>
#include <string.h>

enum { BLEND_ONE = 32768 };

static const void *at(const DnModel *model, uint32_t offset)
{
    return (const char *)model + offset;
}

static const DnModelClip *clip_of(const DnModel *model, int clip)
{
    DN_ASSERT(clip >= 0 && clip < model->clip_count, "the model has no clip %d", clip);
    return (const DnModelClip *)at(model, model->clips) + clip;
}

int dn_model_clip_count(const DnModel *model)
{
    return model->clip_count;
}

const char *dn_model_clip_name(const DnModel *model, int clip)
{
    return at(model, clip_of(model, clip)->name);
}

DnFixed dn_model_clip_seconds(const DnModel *model, int clip)
{
    const DnModelClip *found = clip_of(model, clip);
    return ((const DnModelStep *)at(model, found->steps))[found->step_count - 1].time;
}

/* Searches `count` offsets of names, `stride` bytes apart. */
static int find_name(const DnModel *model, uint32_t names, int count, int stride, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(at(model, *(const uint32_t *)at(model, names + i * stride)), name) == 0)
            return i;
    }
    return -1;
}

int dn_model_find_clip(const DnModel *model, const char *name)
{
    return find_name(model, model->clips, model->clip_count, sizeof(DnModelClip), name);
}

int dn_model_find_point(const DnModel *model, const char *name)
{
    return find_name(model, model->point_names, model->point_count, sizeof(uint32_t), name);
}

int dn_model_find_event(const DnModel *model, const char *name)
{
    return find_name(model, model->event_names, model->event_count, sizeof(uint32_t), name);
}

DnAnimator dn_animator_make(const DnModel *model)
{
    DN_ASSERT(model && model->magic == DN_MODEL_MAGIC, "this is not a model, or its scene is gone");
    DnAnimator animator = { .model = model };
    dn_animator_play(&animator, 0, NULL);
    return animator;
}

/* ---- Time ---- */

/* A repeating track goes round a cycle; a ping-pong's second half is the way back. */
static DnFixed cycle_of(const DnTrack *track, DnFixed duration)
{
    return track->repeat == DN_PING_PONG ? 2 * duration : duration;
}

static DnFixed phase_of(const DnTrack *track, DnFixed duration)
{
    return track->returning ? 2 * duration - track->time : track->time;
}

static void set_phase(DnTrack *track, DnFixed duration, DnFixed phase)
{
    DnFixed cycle = cycle_of(track, duration);
    if (track->repeat == DN_ONCE || !cycle)
        phase = dn_clamp(phase, 0, duration);
    else if (phase < 0 || phase > cycle)
        phase = phase % cycle + (phase < 0 ? cycle : 0);
    track->returning = phase > duration;
    track->time = track->returning ? cycle - phase : phase;
}

/* Whether a move of `step` passes the place that lies `ahead` of its start. */
static bool passes(const DnTrack *track, DnFixed cycle, DnFixed ahead, DnFixed step)
{
    DnFixed way = track->speed < 0 ? -ahead : ahead;
    if (track->repeat != DN_ONCE && way < 0)
        way += cycle;
    if (way == 0 && !track->fresh) {
        if (track->repeat == DN_ONCE || !cycle)
            return false;
        way = cycle;
    }
    return way >= 0 && way <= dn_abs(step);
}

static uint32_t events_passed(const DnModel *model, const DnTrack *track, DnFixed duration,
                              DnFixed step)
{
    const DnModelClip *clip = clip_of(model, track->clip);
    const DnModelEvent *events = at(model, clip->events);
    DnFixed cycle = cycle_of(track, duration);
    DnFixed phase = phase_of(track, duration);
    /* Both ends of a cycle are one place, except to a track that starts at one. */
    bool wraps = track->repeat != DN_ONCE && !track->fresh;
    uint32_t passed = 0;
    for (const DnModelEvent *event = events; event < events + clip->event_count; event++) {
        DnFixed places[2] = { event->time, cycle - event->time };
        bool both_ways = track->repeat == DN_PING_PONG && event->time != 0;
        for (int i = 0; i <= both_ways; i++) {
            DnFixed ahead = places[i] - phase;
            if (passes(track, cycle, wraps && dn_abs(ahead) == cycle ? 0 : ahead, step))
                passed |= 1U << event->number;
        }
    }
    return passed;
}

static uint32_t advance_track(const DnModel *model, DnTrack *track, DnFixed seconds)
{
    DnFixed duration = dn_model_clip_seconds(model, track->clip);
    int64_t exact = (int64_t)seconds * track->speed + track->fraction;
    DnFixed step = dn_fixed_from_wide(exact);
    uint32_t events = events_passed(model, track, duration, step);
    set_phase(track, duration, phase_of(track, duration) + step);
    track->fraction = (uint16_t)exact;
    track->fresh = false;
    return events;
}

void dn_animator_play(DnAnimator *animator, int clip, const DnPlay *play)
{
    DnPlay chosen = play ? *play : (DnPlay){ 0 };
    DnFixed duration = dn_model_clip_seconds(animator->model, clip);
    /* There is room for two tracks, so in the midst of a fade the fainter one goes. */
    if (animator->fade_left < DN_FIXED_HALF)
        animator->fading = animator->track;
    animator->fade_left = chosen.fade > 0 ? DN_FIXED_ONE : 0;
    animator->fade_rate = chosen.fade > 0 ? dn_fixed_div(DN_FIXED_ONE, chosen.fade) : 0;

    animator->track = (DnTrack){
        .speed = chosen.speed ? chosen.speed : DN_FIXED_ONE,
        .clip = (uint16_t)clip,
        .repeat = chosen.repeat,
        .fresh = true,
    };
    set_phase(&animator->track, duration,
              chosen.speed < 0 ? duration - chosen.start : chosen.start);
}

uint32_t dn_animator_advance(DnAnimator *animator, DnFixed seconds)
{
    if (animator->fade_left) {
        int64_t left = animator->fade_left - ((int64_t)seconds * animator->fade_rate >> 16);
        animator->fade_left = left > 0 ? (DnFixed)left : 0;
        advance_track(animator->model, &animator->fading, seconds);
    }
    return advance_track(animator->model, &animator->track, seconds);
}

bool dn_animator_finished(const DnAnimator *animator)
{
    const DnTrack *track = &animator->track;
    DnFixed end = track->speed < 0 ? 0 : dn_model_clip_seconds(animator->model, track->clip);
    return track->repeat == DN_ONCE && track->time == end;
}

/* ---- Poses ---- */

static int16_t to_blend(DnFixed fraction)
{
    return (int16_t)dn_min(fraction >> 1, BLEND_ONE - 1);
}

static int16_t find_keys(const DnModel *model, const DnTrack *track, uint16_t keys[2])
{
    const DnModelClip *clip = clip_of(model, track->clip);
    const DnModelStep *step = at(model, clip->steps);
    for (uint32_t count = clip->step_count; count > 1; count -= count / 2) {
        if (step[count / 2].time <= track->time)
            step += count / 2;
    }
    keys[0] = (uint16_t)step->key;
    keys[1] = (uint16_t)(step->rate ? step[1].key : step->key);
    return to_blend(dn_fixed_mul(track->time - step->time, step->rate));
}

DnPose dn_animator_pose(const DnAnimator *animator)
{
    DnPose pose = { .fading = to_blend(animator->fade_left) };
    pose.between[0] = find_keys(animator->model, &animator->track, &pose.keys[0]);
    if (pose.fading)
        pose.between[1] = find_keys(animator->model, &animator->fading, &pose.keys[2]);
    return pose;
}

static DnVec3 point_column(const DnModel *model, int key, int point, int column)
{
    enum { WIDEN = DN_FIXED_ONE / DN_MESH_NORMAL_ONE };
    const DnModelPoint *found =
        (const DnModelPoint *)at(model, model->points) + key * model->point_count + point;
    if (column == 3)
        return (DnVec3){ found->position[0], found->position[1], found->position[2] };
    DnMeshVector axis = found->axes[column];
    return (DnVec3){ axis.x * WIDEN, axis.y * WIDEN, axis.z * WIDEN };
}

static DnVec3 blend_column(const DnModel *model, const DnPose *pose, int point, int column)
{
    DnVec3 pairs[2];
    for (int i = 0; i < (pose->fading ? 2 : 1); i++) {
        pairs[i] = dn_vec3_lerp(point_column(model, pose->keys[2 * i], point, column),
                                point_column(model, pose->keys[2 * i + 1], point, column),
                                2 * pose->between[i]);
    }
    return pose->fading ? dn_vec3_lerp(pairs[0], pairs[1], 2 * pose->fading) : pairs[0];
}

void dn_animator_point(const DnAnimator *animator, int point, DnMatrix *out)
{
    const DnModel *model = animator->model;
    DN_ASSERT(point >= 0 && point < model->point_count, "the model has no point %d", point);
    DnPose pose = dn_animator_pose(animator);
    DnVec3 columns[4];
    for (int i = 0; i < 4; i++)
        columns[i] = blend_column(model, &pose, point, i);

    /* Blending shortens and skews the axes; what is attached must keep its shape. */
    DnVec3 x = dn_vec3_normalize(columns[0]);
    DnVec3 z = dn_vec3_normalize(dn_vec3_cross(x, columns[1]));
    dn_matrix_set_column(out, 0, x);
    dn_matrix_set_column(out, 1, dn_vec3_cross(z, x));
    dn_matrix_set_column(out, 2, dn_vec3_dot(z, columns[2]) < 0 ? dn_vec3_negate(z) : z);
    dn_matrix_set_column(out, 3, columns[3]);
}
