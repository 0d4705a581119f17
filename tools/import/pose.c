#include "import/pose.h"

#include "import/series.h"
#include "import/track.h"

#include <assimp/cimport.h>

const char *scene_clip_name(const Scene *scene, guint clip)
{
    if (!scene->source->gltf)
        return scene->source->assimp->mAnimations[clip]->mName.data;
    const json_t *json = json_array_get(json_object_get(scene->source->gltf, "animations"), clip);
    const char *name = json_string_value(json_object_get(json, "name"));
    return name ? name : "";
}

float scene_clip_seconds(const Scene *scene, guint clip)
{
    const struct aiAnimation *animation = scene->source->assimp->mAnimations[clip];
    return (float)MAX(animation->mDuration / clip_ticks_per_second(animation), 0);
}

void pose_free(Pose *pose)
{
    g_free(pose->positions);
    g_free(pose->normals);
    g_free(pose->mirrored);
    g_free(pose->nodes);
    g_free(pose);
}

static Transform transform_from_assimp(const struct aiMatrix4x4 *m)
{
    return (Transform){ { vec3(m->a1, m->b1, m->c1), vec3(m->a2, m->b2, m->c2),
                          vec3(m->a3, m->b3, m->c3) },
                        vec3(m->a4, m->b4, m->c4) };
}

/* Applies `inner`, then `outer`. */
static Transform transform_after(const Transform *outer, Transform inner)
{
    for (int i = 0; i < 3; i++)
        inner.axis[i] = transform_direction(outer, inner.axis[i]);
    inner.origin = transform_point(outer, inner.origin);
    return inner;
}

static void pose_nodes(const Scene *scene, const Moment *moment, Transform *world)
{
    const Source *source = scene->source;
    g_autofree struct aiMatrix4x4 *local = g_new(struct aiMatrix4x4, scene->nodes->len);
    for (guint i = 0; i < scene->nodes->len; i++)
        local[i] = ((const struct aiNode *)source->assimp_nodes->pdata[i])->mTransformation;
    for (guint i = 0; moment->clip && i < moment->clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = moment->clip->mChannels[i];
        int node = source_find_node(source, channel->mNodeName.data);
        if (node >= 0)
            track_move_node(moment, channel, &local[node]);
    }
    for (guint i = 0; i < scene->nodes->len; i++) {
        int parent = scene_node(scene, i)->parent;
        world[i] = transform_from_assimp(&local[i]);
        if (parent >= 0)
            world[i] = transform_after(&world[parent], world[i]);
    }
}

/* Adds `weight` of the way from `base` to `target`, unless either is absent. */
static void morph(Vec3 *out, const struct aiVector3D *base, const struct aiVector3D *target,
                  guint count, float weight)
{
    for (guint i = 0; base && target && i < count; i++) {
        Vec3 change = vec3_sub(vec3_from_assimp(target[i]), vec3_from_assimp(base[i]));
        out[i] = vec3_add(out[i], vec3_scale(change, weight));
    }
}

static void shape_mesh(const Moment *moment, const Instance *instance, Vec3 *positions,
                       Vec3 *normals)
{
    const struct aiMesh *mesh = instance->mesh;
    for (guint i = 0; i < mesh->mNumVertices; i++) {
        positions[i] = vec3_from_assimp(mesh->mVertices[i]);
        normals[i] = mesh->mNormals ? vec3_from_assimp(mesh->mNormals[i]) : vec3(0, 0, 0);
    }
    g_autofree float *weights = g_new0(float, mesh->mNumAnimMeshes);
    /* Only for glTF is this a resting weight: Assimp gives every FBX target 1. */
    for (guint i = 0; moment->source->gltf && i < mesh->mNumAnimMeshes; i++)
        weights[i] = mesh->mAnimMeshes[i]->mWeight;
    if (moment->clip)
        track_morph_weights(moment, instance->node, weights, mesh->mNumAnimMeshes);
    for (guint i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
        guint count = weights[i] != 0 ? MIN(target->mNumVertices, mesh->mNumVertices) : 0;
        morph(positions, mesh->mVertices, target->mVertices, count, weights[i]);
        morph(normals, mesh->mNormals, target->mNormals, count, weights[i]);
    }
}

/* The weighted sum of a vertex's bones. */
typedef struct Blend {
    Transform sum;
    float weight;
} Blend;

static void blend_add(Blend *blend, const Transform *transform, float weight)
{
    for (int i = 0; i < 3; i++)
        blend->sum.axis[i] = vec3_add(blend->sum.axis[i], vec3_scale(transform->axis[i], weight));
    blend->sum.origin = vec3_add(blend->sum.origin, vec3_scale(transform->origin, weight));
    blend->weight += weight;
}

static Blend *blend_bones(const Source *source, const struct aiMesh *mesh, const Transform *world)
{
    Blend *blends = g_new0(Blend, mesh->mNumVertices);
    for (guint i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int node = source_find_node(source, bone->mName.data);
        if (node < 0)
            continue;
        Transform moved =
            transform_after(&world[node], transform_from_assimp(&bone->mOffsetMatrix));
        for (guint j = 0; j < bone->mNumWeights; j++)
            blend_add(&blends[bone->mWeights[j].mVertexId], &moved, bone->mWeights[j].mWeight);
    }
    return blends;
}

static void place_vertex(Pose *pose, guint vertex, const Blend *blend)
{
    const Vec3 *axis = blend->sum.axis;
    /* Cofactors carry normals through uneven scales. */
    Transform cofactors = { .axis = { vec3_cross(axis[1], axis[2]), vec3_cross(axis[2], axis[0]),
                                      vec3_cross(axis[0], axis[1]) } };
    pose->mirrored[vertex] = vec3_dot(axis[0], cofactors.axis[0]) < 0;
    Vec3 normal = vec3_normalize(transform_direction(&cofactors, pose->normals[vertex]));
    pose->normals[vertex] = vec3_scale(normal, pose->mirrored[vertex] ? -1 : 1);
    pose->positions[vertex] =
        vec3_scale(transform_point(&blend->sum, pose->positions[vertex]), 1 / blend->weight);
}

Pose *scene_pose(const Scene *scene, int clip, float seconds)
{
    const Source *source = scene->source;
    Moment moment = { .source = source };
    if (clip != POSE_REST) {
        moment.clip = source->assimp->mAnimations[clip];
        moment.gltf_clip = json_array_get(json_object_get(source->gltf, "animations"), clip);
        moment.ticks = seconds * clip_ticks_per_second(moment.clip);
    }
    Pose *pose = g_new(Pose, 1);
    guint count = source->vertex_count;
    *pose = (Pose){ count, g_new0(Vec3, count), g_new0(Vec3, count), g_new0(bool, count),
                    g_new0(Transform, scene->nodes->len) };
    pose_nodes(scene, &moment, pose->nodes);
    for (guint i = 0; i < source->instances->len; i++) {
        const Instance *instance = &g_array_index(source->instances, Instance, i);
        guint first = instance->first_vertex;
        shape_mesh(&moment, instance, pose->positions + first, pose->normals + first);
        g_autofree Blend *blends = blend_bones(source, instance->mesh, pose->nodes);
        const Blend rigid = { pose->nodes[instance->node], 1 };
        for (guint j = 0; j < instance->mesh->mNumVertices; j++)
            place_vertex(pose, first + j, blends[j].weight > 0 ? &blends[j] : &rigid);
    }
    return pose;
}

/* Files such as rock1.obj and rock2.obj are numbered too, but are different shapes. */
static bool most_frames_match(const Scene *scene, GStrv paths)
{
    guint own = obj_count_vertices(scene->path);
    guint alike = 0;
    for (char **path = paths; *path; path++)
        alike += obj_count_vertices(*path) == own;
    return alike > 1 && alike * 2 > g_strv_length(paths);
}

/* Blender may triangulate each frame differently, so all use the faces of the scene's own file. */
GPtrArray *scene_series(const Scene *scene, GError **error)
{
    g_autoptr(GPtrArray) poses = g_ptr_array_new_with_free_func((GDestroyNotify)pose_free);
    g_auto(GStrv) paths = scene->source->mtl ? series_list(scene->path) : NULL;
    if (!paths || !paths[1] || !most_frames_match(scene, paths))
        return g_steal_pointer(&poses);
    for (char **path = paths; *path; path++) {
        const struct aiScene *frame = obj_read_frame(scene->path, *path, error);
        if (!frame)
            return NULL;
        Pose *pose = scene_pose(scene, POSE_REST, 0);
        for (guint i = 0; i < scene->source->instances->len; i++) {
            const Instance *instance = &g_array_index(scene->source->instances, Instance, i);
            const struct aiMesh *mesh = frame->mMeshes[instance->mesh_index];
            for (guint j = 0; j < mesh->mNumVertices; j++)
                pose->positions[instance->first_vertex + j] = vec3_from_assimp(mesh->mVertices[j]);
        }
        g_ptr_array_add(poses, pose);
        aiReleaseImport(frame);
    }
    return g_steal_pointer(&poses);
}
