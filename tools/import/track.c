#include "import/track.h"

#include <assimp/cimport.h>

#define DEFAULT_TICKS_PER_SECOND 25
enum { GL_FLOAT = 5126 };

/* The two keys round a moment. */
typedef struct Between {
    guint before, after;
    float fraction;
    const guint8
        *spline;   /* glTF's in-tangent, value and out-tangent floats for each key, or NULL. */
    float seconds; /* From one key to the other. */
} Between;

double clip_ticks_per_second(const struct aiAnimation *clip)
{
    return clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
}

static const json_t *find_sampler(const Moment *moment, const char *node_name, const char *property)
{
    return json_object_get(
        json_object_get(json_object_get(moment->gltf_clip, GLTF_SAMPLER_INDEX), property),
        node_name);
}

static const guint8 *find_spline(const Source *source, const json_t *sampler, gsize floats)
{
    const json_t *accessor = gltf_element(source, "accessors", json_object_get(sampler, "output"));
    const json_t *view =
        gltf_element(source, "bufferViews", json_object_get(accessor, "bufferView"));
    gsize size;
    const guint8 *bytes = gltf_view(source, view, &size);
    gsize offset = (gsize)json_integer_value(json_object_get(accessor, "byteOffset"));
    bool usable = bytes && offset <= size && floats * sizeof(float) <= size - offset &&
                  json_integer_value(json_object_get(accessor, "componentType")) == GL_FLOAT;
    return usable ? bytes + offset : NULL;
}

/* Each of Assimp's key types begins with its time. */
typedef struct Keys {
    const void *first;
    guint count;
    gsize stride;
    guint width; /* Floats in a value. */
} Keys;

static double key_time(Keys keys, guint index)
{
    return *(const double *)((const char *)keys.first + index * keys.stride);
}

/* Assimp 5.2 forgets how glTF keys are to be interpolated, so that comes from the JSON. */
static Between find_keys(const Moment *moment, Keys keys, const json_t *sampler)
{
    Between between = { .after = keys.count - 1 };
    while (between.after - between.before > 1) {
        guint middle = (between.before + between.after) / 2;
        *(key_time(keys, middle) <= moment->ticks ? &between.before : &between.after) = middle;
    }
    double start = key_time(keys, between.before);
    double span = key_time(keys, between.after) - start;
    between.fraction = span > 0 ? (float)CLAMP((moment->ticks - start) / span, 0, 1) : 0;
    between.seconds = (float)(span / clip_ticks_per_second(moment->clip));
    const char *kind = json_string_value(json_object_get(sampler, "interpolation"));
    if (g_strcmp0(kind, "STEP") == 0)
        between.fraction = floorf(between.fraction);
    if (g_strcmp0(kind, "CUBICSPLINE") == 0)
        between.spline = find_spline(moment->source, sampler, (gsize)keys.count * keys.width * 3);
    return between;
}

static float spline_at(const Between *between, guint width, guint component)
{
    float t = between->fraction;
    const float weights[4] = { (2 * t - 3) * t * t + 1, ((t - 2) * t + 1) * t * between->seconds,
                               (t - 1) * t * t * between->seconds, (3 - 2 * t) * t * t };
    const gsize rows[4] = { between->before * 3 + 1, between->before * 3 + 2,
                            (gsize)between->after * 3, between->after * 3 + 1 };
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        float value;
        memcpy(&value, between->spline + (rows[i] * width + component) * sizeof value,
               sizeof value);
        sum += weights[i] * value;
    }
    return sum;
}

static void read_vector(const Moment *moment, const struct aiVectorKey *keys, guint count,
                        const json_t *sampler, struct aiVector3D *out)
{
    if (count == 0)
        return;
    Between at = find_keys(moment, (Keys){ keys, count, sizeof *keys, 3 }, sampler);
    Vec3 value = at.spline ? vec3(spline_at(&at, 3, 0), spline_at(&at, 3, 1), spline_at(&at, 3, 2))
                           : vec3_lerp(vec3_from_assimp(keys[at.before].mValue),
                                       vec3_from_assimp(keys[at.after].mValue), at.fraction);
    *out = (struct aiVector3D){ value.x, value.y, value.z };
}

static void read_rotation(const Moment *moment, const struct aiQuatKey *keys, guint count,
                          const json_t *sampler, struct aiQuaternion *out)
{
    if (count == 0)
        return;
    Between at = find_keys(moment, (Keys){ keys, count, sizeof *keys, 4 }, sampler);
    if (at.spline)
        *out = (struct aiQuaternion){ .x = spline_at(&at, 4, 0),
                                      .y = spline_at(&at, 4, 1),
                                      .z = spline_at(&at, 4, 2),
                                      .w = spline_at(&at, 4, 3) };
    else
        aiQuaternionInterpolate(out, &keys[at.before].mValue, &keys[at.after].mValue, at.fraction);
    aiQuaternionNormalize(out);
}

void track_move_node(const Moment *moment, const struct aiNodeAnim *channel,
                     struct aiMatrix4x4 *local)
{
    const char *name = channel->mNodeName.data;
    struct aiVector3D scale;
    struct aiVector3D position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(local, &scale, &rotation, &position);
    read_vector(moment, channel->mPositionKeys, channel->mNumPositionKeys,
                find_sampler(moment, name, "translation"), &position);
    read_vector(moment, channel->mScalingKeys, channel->mNumScalingKeys,
                find_sampler(moment, name, "scale"), &scale);
    read_rotation(moment, channel->mRotationKeys, channel->mNumRotationKeys,
                  find_sampler(moment, name, "rotation"), &rotation);

    struct aiMatrix3x3 turn;
    struct aiMatrix4x4 stretch;
    aiMatrix3FromQuaternion(&turn, &rotation);
    aiMatrix4FromMatrix3(local, &turn);
    aiMatrix4Scaling(&stretch, &scale);
    aiMultiplyMatrix4(local, &stretch);
    local->a4 = position.x;
    local->b4 = position.y;
    local->c4 = position.z;
}

static void add_weights(const struct aiMeshMorphKey *key, float share, float *weights, guint count)
{
    for (guint i = 0; i < key->mNumValuesAndWeights; i++)
        if (key->mValues[i] < count)
            weights[key->mValues[i]] += share * (float)key->mWeights[i];
}

void track_morph_weights(const Moment *moment, guint node, float *weights, guint count)
{
    for (guint i = 0; i < moment->clip->mNumMorphMeshChannels; i++) {
        const struct aiMeshMorphAnim *channel = moment->clip->mMorphMeshChannels[i];
        /* FBX channels are named like "Cube*0". */
        g_autofree char *name = g_strndup(channel->mName.data, strcspn(channel->mName.data, "*"));
        if (source_find_node(moment->source, name) != (int)node || channel->mNumKeys == 0)
            continue;
        Keys keys = { channel->mKeys, channel->mNumKeys, sizeof *channel->mKeys, count };
        Between at = find_keys(moment, keys, find_sampler(moment, name, "weights"));
        for (guint target = 0; target < count; target++)
            weights[target] = at.spline ? spline_at(&at, count, target) : 0;
        if (!at.spline) {
            add_weights(&channel->mKeys[at.before], 1 - at.fraction, weights, count);
            add_weights(&channel->mKeys[at.after], at.fraction, weights, count);
        }
    }
}
