/* Where a scene's nodes and vertices are at any moment of its clips, in the file's own units. */
#pragma once

#include "import/scene.h"

#define POSE_REST (-1)

typedef struct Pose {
    guint vertex_count;
    Vec3 *positions;  /* By Corner.vertex. */
    Vec3 *normals;    /* The same; zero where the file has none. */
    bool *mirrored;   /* The same: whether its transform turns faces inside out. */
    Transform *nodes; /* In world space, as Scene.nodes. */
} Pose;

/* `clip` is below Scene.clip_count. The scene owns the name, which may be empty. */
const char *scene_clip_name(const Scene *scene, guint clip);

float scene_clip_seconds(const Scene *scene, guint clip);

/* Applies node animation, morph targets and skins. `clip` may be POSE_REST. */
Pose *scene_pose(const Scene *scene, int clip, float seconds);

/*
 * If the scene is an OBJ file among numbered frames (see series_list()), a Pose for each frame;
 * otherwise an empty array. NULL with `error` set if a frame is bad.
 */
GPtrArray *scene_series(const Scene *scene, GError **error);

void pose_free(Pose *pose);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pose, pose_free)
