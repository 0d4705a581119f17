#include "support/models.h"

#include "base/file.h"

enum { GL_UNSIGNED_SHORT = 5123, GL_FLOAT = 5126 };

#define HALF_WIDTH 0.2F
#define HOP 0.5F

static void remove_folder(gpointer path)
{
    folder_remove(path);
    g_free(path);
}

const char *model_folder(void)
{
    char *folder = g_dir_make_tmp("dione-model-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_test_queue_destroy(remove_folder, folder);
    return folder;
}

const char *write_model_file(const char *folder, const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, NULL);
    g_test_queue_free(path);
    g_assert_true(file_write(path, text, strlen(text), NULL));
    return path;
}

const char *write_model_json(const char *folder, const char *name, const json_t *json)
{
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    return write_model_file(folder, name, text);
}

const char *corpus_model(const char *name)
{
    const char *corpus = g_getenv("DIONE_CORPUS");
    char *path = g_build_filename(corpus ? corpus : "", name, NULL);
    g_test_queue_free(path);
    if (corpus && g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    g_test_skip_printf("DIONE_CORPUS does not hold %s", name);
    return NULL;
}

Image *lettered_image(void)
{
    static const char *const letter[8] = { "........", "..####..", "..#.....", "..###...",
                                           "..#.....", "..#.....", "..#.....", "........" };
    static const Rgba quarters[4] = {
        { 255, 0, 0, 255 }, { 0, 255, 0, 255 }, { 0, 0, 255, 255 }, { 255, 255, 0, 255 }
    };
    Image *image = image_new(32, 32);
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 32; x++)
            image->pixels[y * 32 + x] =
                letter[y / 4][x / 4] == '#' ? RGBA_WHITE : quarters[y / 16 * 2 + x / 16];
    return image;
}

static Vec3 arm_rest(int vertex)
{
    static const Vec2 square[4] = { { -1, 1 }, { 1, 1 }, { 1, -1 }, { -1, -1 } };
    int ring = vertex / 4;
    if (vertex == ARM_HAND)
        return vec3(0, ARM_SIZE, 0);
    return vec3(square[vertex % 4].x * HALF_WIDTH, (float)ring, square[vertex % 4].y * HALF_WIDTH);
}

Vec3 arm_point(ArmClip clip, float seconds, int vertex)
{
    Vec3 point = arm_rest(vertex);
    if (clip == ARM_HOP)
        return vec3(point.x + (seconds >= 1 ? HOP : 0), point.y, point.z);
    if (clip == ARM_SWELL) {
        float t = seconds / ARM_SECONDS;
        return vec3(point.x * (1 + 2 * t * t * (3 - 2 * t)), point.y, point.z);
    }
    float angle = (float)G_PI_2 * (1 - fabsf(seconds - 1));
    Vec3 bent = vec3(point.x * cosf(angle) - (point.y - 1) * sinf(angle),
                     1 + point.x * sinf(angle) + (point.y - 1) * cosf(angle), point.z);
    return vec3_lerp(point, bent, point.y / 2);
}

typedef struct Gltf {
    json_t *json;
    GByteArray *data;
} Gltf;

static int add_accessor(const Gltf *gltf, const char *type, int component, const void *values,
                        int count, gsize size)
{
    json_t *views = json_object_get(gltf->json, "bufferViews");
    int index = (int)json_array_size(views);
    json_array_append_new(views, json_pack("{si si si}", "buffer", 0, "byteOffset",
                                           (int)gltf->data->len, "byteLength", (int)size));
    json_array_append_new(json_object_get(gltf->json, "accessors"),
                          json_pack("{si si si ss}", "bufferView", index, "componentType",
                                    component, "count", count, "type", type));
    g_byte_array_append(gltf->data, values, (guint)size);
    return index;
}

#define ADD_FLOATS(gltf, type, values)                                                             \
    add_accessor(gltf, type, GL_FLOAT, values, G_N_ELEMENTS(values), sizeof(values))

static json_t *arm_primitive(const Gltf *gltf)
{
    Vec3 positions[ARM_VERTICES];
    Vec3 swelling[ARM_VERTICES];
    guint16 joints[ARM_VERTICES][4] = { 0 };
    float weights[ARM_VERTICES][4] = { 0 };
    for (int i = 0; i < ARM_VERTICES; i++) {
        positions[i] = arm_rest(i);
        swelling[i] = vec3(2 * positions[i].x, 0, 0);
        joints[i][1] = 1;
        weights[i][1] = positions[i].y / 2;
        weights[i][0] = 1 - weights[i][1];
    }
    guint16 faces[10][6] = { [8] = { 0, 3, 2, 0, 2, 1 }, [9] = { 8, 9, 10, 8, 10, 11 } };
    for (guint16 i = 0; i < 8; i++) {
        guint16 next = i / 4 * 4 + (i + 1) % 4;
        memcpy(faces[i], (guint16[]){ i, next, next + 4, i, next + 4, i + 4 }, sizeof faces[i]);
    }
    int position = ADD_FLOATS(gltf, "VEC3", positions);
    int joint = add_accessor(gltf, "VEC4", GL_UNSIGNED_SHORT, joints, ARM_VERTICES, sizeof joints);
    int weight = ADD_FLOATS(gltf, "VEC4", weights);
    int index = add_accessor(gltf, "SCALAR", GL_UNSIGNED_SHORT, faces, 60, sizeof faces);
    return json_pack("{s{si si si} si s[{si}]}", "attributes", "POSITION", position, "JOINTS_0",
                     joint, "WEIGHTS_0", weight, "indices", index, "targets", "POSITION",
                     ADD_FLOATS(gltf, "VEC3", swelling));
}

static json_t *arm_clip(const char *name, int node, const char *property, const char *curve,
                        int times, int values)
{
    return json_pack("{ss s[{si s{si ss}}] s[{si si ss}]}", "name", name, "channels", "sampler", 0,
                     "target", "node", node, "path", property, "samplers", "input", times, "output",
                     values, "interpolation", curve);
}

static json_t *arm_clips(const Gltf *gltf)
{
    static const float three_times[] = { 0, 1, ARM_SECONDS };
    static const float two_times[] = { 0, ARM_SECONDS };
    static const float turns[][4] = { { 0, 0, 0, 1 },
                                      { 0, 0, 0.70710678F, 0.70710678F },
                                      { 0, 0, 0, 1 } };
    static const float places[][3] = { { 0, 0, 0 }, { HOP, 0, 0 }, { HOP, 0, 0 } };
    static const float spline[] = { 0, 0, 0, 0, 1, 0 };
    int three = ADD_FLOATS(gltf, "SCALAR", three_times);
    int two = ADD_FLOATS(gltf, "SCALAR", two_times);
    json_t *bend =
        arm_clip("bend", 2, "rotation", "LINEAR", three, ADD_FLOATS(gltf, "VEC4", turns));
    json_t *hop =
        arm_clip("hop", 1, "translation", "STEP", three, ADD_FLOATS(gltf, "VEC3", places));
    json_t *swell =
        arm_clip("swell", 0, "weights", "CUBICSPLINE", two, ADD_FLOATS(gltf, "SCALAR", spline));
    return json_pack("[ooo]", bend, hop, swell);
}

json_t *arm_gltf(void)
{
    static const float unbind[2][16] = { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 },
                                         { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1 } };
    g_autoptr(GByteArray) data = g_byte_array_new();
    json_t *json = json_loads(
        "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0, 1]}],"
        " \"bufferViews\": [], \"accessors\": [], \"nodes\": ["
        " {\"name\": \"arm\", \"mesh\": 0, \"skin\": 0}, {\"name\": \"shoulder\", \"children\": "
        "[2]},"
        " {\"name\": \"elbow\", \"translation\": [0, 1, 0], \"children\": [3]},"
        " {\"name\": \"hand\", \"translation\": [0, 1, 0], \"extras\": {\"holds\": \"sword\"}}]}",
        0, NULL);
    Gltf gltf = { json, data };
    json_object_set_new(json, "meshes", json_pack("[{s[o]}]", "primitives", arm_primitive(&gltf)));
    json_object_set_new(json, "skins",
                        json_pack("[{s[ii] si}]", "joints", 1, 2, "inverseBindMatrices",
                                  ADD_FLOATS(&gltf, "MAT4", unbind)));
    json_object_set_new(json, "animations", arm_clips(&gltf));
    g_autofree char *encoded = g_base64_encode(data->data, data->len);
    json_object_set_new(json, "buffers",
                        json_pack("[{si ss+}]", "byteLength", (int)data->len, "uri",
                                  "data:application/octet-stream;base64,", encoded));
    return json;
}

void write_model_project(const char *folder, const char *game, const char *assets)
{
    g_autofree char *code = g_test_build_filename(G_TEST_DIST, "tests/games", game, "src", NULL);
    g_autofree char *project =
        g_strdup_printf("title = %s\nsources = %s\n[always]\n%s", game, code, assets);
    write_model_file(folder, "dione.ini", project);
}
