/* A figure's clips, as its options choose them, and its pose at each of their samples. */
#pragma once

#include "compile/mesh/figure.h"
#include "import/pose.h"

extern const OptionSpec motion_options[];

typedef struct Event {
    float seconds;
    guint number; /* In Motion.event_names. */
} Event;

typedef struct Clip {
    char *name;
    int source;                     /* The scene's clip, or POSE_REST. */
    guint first_frame, frame_count; /* Of a series; its samples may end on the first again. */
    float seconds;
    guint first_sample, sample_count; /* Evenly spaced, from its start to its end. */
    GArray *events;
} Clip;

typedef struct Motion {
    const Figure *figure;
    GPtrArray *frames; /* The Poses of an OBJ series; empty for any other file. */
    GArray *clips;     /* At least one. */
    guint sample_count;
    GPtrArray *event_names;
    GArray *points; /* The nodes that are attachment points. */
} Motion;

/* Also fills the figure's probes. */
Motion *motion_load(Figure *figure, GError **error);
void motion_free(Motion *motion);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Motion, motion_free)

/* In metres. Samples are numbered through all the clips. Safe from several threads. */
Pose *motion_pose(const Motion *motion, guint sample);

static inline Clip *motion_clip(const Motion *motion, guint index)
{
    return &g_array_index(motion->clips, Clip, index);
}

/* From the options `clips`, `events` and `points`. */
gboolean motion_choose(Motion *motion, GError **error);
