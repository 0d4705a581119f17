/* The model compiler, judged by reading its output as the console does. */
#include "base/bytes.h"
#include "compile/job.h"
#include "format/model.h"
#include "import/pose.h"
#include "support/compiling.h"
#include "support/console.h"
#include "support/models.h"

extern const AssetKind model_kind, mesh_kind, texture_kind;

#define U16(base, type, field) get_u16((base) + offsetof(type, field))
#define U32(base, type, field) get_u32((base) + offsetof(type, field))

typedef struct Compiled {
    const guint8 *data;
    gsize size;
    const char *notes; /* With its constants, as "NAME=VALUE". */
    float stated_error;
} Compiled;

static Compiled compile(const AssetKind *kind, const char *path, const char *const *options)
{
    g_autoptr(GError) error = NULL;
    AssetOutput *output = asset_compile_alone(kind, path, options, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)asset_output_free, output);
    Compiled compiled = { 0 };
    GString *notes = g_string_new(NULL);
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == ASSET_ITEM_STORE)
            compiled.data = g_bytes_get_data(item->bytes, &compiled.size);
        else if (item->text)
            g_string_append_printf(notes, "%s=%u\n", item->text, item->value);
    }
    compiled.notes = g_string_free(notes, FALSE);
    g_test_queue_free((gpointer)compiled.notes);
    const char *stated = strstr(compiled.notes, "within ");
    compiled.stated_error = stated ? (float)g_ascii_strtod(stated + strlen("within "), NULL) : NAN;
    return compiled;
}

static const char *write_arm(void)
{
    json_auto_t *json = arm_gltf();
    return write_model_json(model_folder(), "arm.gltf", json);
}

static float get_fixed(const guint8 *data)
{
    return (float)(gint32)get_u32(data) / 65536;
}

static const guint8 *detail_of(const guint8 *model, gsize index)
{
    return model + U32(model, DnModel, details) + index * sizeof(DnModelDetail);
}

static const guint8 *mesh_of(const guint8 *model, gsize index)
{
    return model + U32(detail_of(model, index), DnModelDetail, mesh);
}

static GArray *key_positions(const guint8 *model, const guint8 *step)
{
    const guint8 *detail = detail_of(model, 0);
    const guint8 *mesh = mesh_of(model, 0);
    const guint8 *key = model + U32(detail, DnModelDetail, keys) +
                        (gsize)U32(step, DnModelStep, key) * U32(detail, DnModelDetail, key_size);
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(Vec3));
    for (gsize i = 0; i < U16(mesh, DnMesh, part_count); i++) {
        const guint8 *part = mesh + sizeof(DnMesh) + i * sizeof(DnMeshPart);
        gsize count =
            part[offsetof(DnMeshPart, vertex_count)] - part[offsetof(DnMeshPart, copy_count)];
        for (gsize j = 0; j < count; j++) {
            Vec3 position;
            for (gsize axis = 0; axis < 3; axis++) {
                gint16 units =
                    (gint16)get_u16(key + U32(part, DnMeshPart, positions) + j * 6 + axis * 2);
                position.axis[axis] = get_fixed(mesh + offsetof(DnMesh, centre) + axis * 4) +
                                      ldexpf(units, (gint32)U32(mesh, DnMesh, unit_log2) - 16);
            }
            g_array_append_val(positions, position);
        }
    }
    return positions;
}

/* The farthest that a vertex of the blended keys is from any of the source's. */
static float pose_error(const guint8 *model, gsize clip, float seconds, const Pose *source)
{
    const guint8 *record = model + U32(model, DnModel, clips) + clip * sizeof(DnModelClip);
    const guint8 *step = model + U32(record, DnModelClip, steps);
    for (int left = U16(record, DnModelClip, step_count) - 2;
         left > 0 && get_fixed(step + sizeof(DnModelStep)) <= seconds; left--)
        step += sizeof(DnModelStep);
    float share = (seconds - get_fixed(step)) * get_fixed(step + offsetof(DnModelStep, rate));
    g_autoptr(GArray) from = key_positions(model, step);
    g_autoptr(GArray) to = key_positions(model, step + sizeof(DnModelStep));
    float worst = 0;
    for (guint i = 0; i < from->len; i++) {
        Vec3 point = vec3_lerp(g_array_index(from, Vec3, i), g_array_index(to, Vec3, i), share);
        float nearest = INFINITY;
        for (guint j = 0; j < source->vertex_count; j++)
            nearest = fminf(nearest, vec3_distance(point, source->positions[j]));
        worst = MAX(worst, nearest);
    }
    return worst;
}

/* At moments that the compiler did not sample. */
static float worst_error(const char *path, Compiled compiled, int moments)
{
    g_autoptr(Scene) scene = scene_load(path, NULL);
    float worst = 0;
    for (guint clip = 0; clip < scene->clip_count; clip++) {
        for (int i = 0; i < moments; i++) {
            float seconds = scene_clip_seconds(scene, clip) * ((float)i + 0.37F) / (float)moments;
            g_autoptr(Pose) pose = scene_pose(scene, (int)clip, seconds);
            worst = fmaxf(worst, pose_error(compiled.data, clip, seconds, pose));
        }
    }
    return worst;
}

static void test_keys_meet_the_error(void)
{
    const char *path = write_arm();
    Compiled loose = compile(&model_kind, path, OPTIONS("error=3", "sorting-cuts=0"));
    Compiled tight = compile(&model_kind, path, OPTIONS("error=0.1", "sorting-cuts=0"));
    g_assert_cmpfloat(loose.stated_error, <=, ARM_SIZE * 0.03F);
    g_assert_cmpfloat(tight.stated_error, <=, ARM_SIZE * 0.001F);
    g_assert_cmpfloat(worst_error(path, loose, 50), <=, loose.stated_error * 1.01);
    g_assert_cmpfloat(worst_error(path, tight, 50), <=, tight.stated_error * 1.01);
    g_assert_cmpuint(U16(loose.data, DnModel, key_count) * 3, <,
                     U16(tight.data, DnModel, key_count));
    /* Six bytes a vertex, and one for the normal of each of its ten faces. */
    Compiled flat = compile(&model_kind, path, OPTIONS("lighting=flat", "sorting-cuts=0"));
    g_assert_cmpuint(U32(detail_of(flat.data, 0), DnModelDetail, key_size), ==,
                     ARM_VERTICES * 6 + 10);
}

static void test_keys_fit_their_memory(void)
{
    const char *path = write_arm();
    Compiled model =
        compile(&model_kind, path, OPTIONS("error=0.1", "key-memory=900", "sorting-cuts=0"));
    g_assert_cmpuint(U16(model.data, DnModel, clip_count), ==, ARM_CLIPS);
    g_assert_cmpuint((gsize)U16(model.data, DnModel, key_count) *
                         U32(detail_of(model.data, 0), DnModelDetail, key_size),
                     <=, 900);
    assert_contains(model.notes, "raise 'key-memory'");
    g_assert_cmpfloat(worst_error(path, model, 50), <=, model.stated_error * 1.01);
}

static void test_corpus_poses(void)
{
    static const char *const names[] = { "characters/fox/Fox.glb",
                                         "characters/morph_cube/AnimatedMorphCube.gltf" };
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = corpus_model(names[i]);
        if (!path)
            return;
        Compiled model = compile(&model_kind, path, OPTIONS("sorting-cuts=0", "details=1"));
        g_assert_cmpfloat(worst_error(path, model, 7), <=, model.stated_error * 1.01);
    }
}

static void test_names(void)
{
    const char *path = write_arm();
    Compiled model =
        compile(&model_kind, path,
                OPTIONS("clips=Swell, bend", "events=crack in bend at 25", "points=elbow, hand"));
    assert_contains(model.notes,
                    "clip swell=0\nclip bend=1\nevent crack=0\npoint elbow=0\npoint hand=1\n");
    const guint8 *bend = model.data + U32(model.data, DnModel, clips) + sizeof(DnModelClip);
    g_assert_cmpfloat(get_fixed(model.data + U32(bend, DnModelClip, events)), ==, 1);
    assert_contains(compile(&model_kind, path, NULL).notes, "point hand=0");
    assert_refused(&model_kind, path, OPTIONS("clips=run"),
                   "no clip 'run'; it has bend, hop, swell");
    assert_refused(&model_kind, path, OPTIONS("clips=hop, hop"), "named twice");
    assert_refused(&model_kind, path, OPTIONS("events=crack in bend at 50"), "has frames 1 to 49");
    assert_refused(&model_kind, path, OPTIONS("points=foot"), "no bone or object 'foot'");
}

static const char *write_ball(int rings)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int ring = 0; ring <= rings; ring++) {
        for (int i = 0; i < rings; i++) {
            double down = G_PI * ring / rings;
            double round = 2 * G_PI * i / rings;
            g_string_append_printf(text, "v %f %f %f\n", sin(down) * cos(round), cos(down),
                                   sin(down) * sin(round));
        }
    }
    for (int i = 0; i < rings * rings; i++) {
        int next = i / rings * rings + (i + 1) % rings;
        g_string_append_printf(text, "f %d %d %d %d\n", i + 1, next + 1, next + rings + 1,
                               i + rings + 1);
    }
    return write_model_file(model_folder(), "ball.obj", text->str);
}

static void test_quad_budget_and_distant_versions(void)
{
    const char *path = write_ball(40);
    Compiled model = compile(&model_kind, path, OPTIONS("quads=400"));
    g_assert_cmpuint(U16(model.data, DnModel, detail_count), ==, 3);
    guint budget = 400;
    float error = -1;
    for (gsize i = 0; i < 3; i++) {
        guint faces = U32(mesh_of(model.data, i), DnMesh, face_count);
        g_assert_cmpuint(faces, <=, budget);
        g_assert_cmpuint(faces, >=, budget * 3 / 4);
        g_assert_cmpfloat(get_fixed(detail_of(model.data, i) + offsetof(DnModelDetail, error)), >,
                          error);
        error = get_fixed(detail_of(model.data, i) + offsetof(DnModelDetail, error));
        budget = faces * 2 / 5;
    }
    Compiled again = compile(&model_kind, path, OPTIONS("quads=400"));
    g_assert_cmpmem(model.data, model.size, again.data, again.size);
}

static void test_parts_fit_on_chip(void)
{
    Compiled mesh = compile(&mesh_kind, write_ball(40), OPTIONS("quads=2000", "lighting=smooth"));
    /* The 80 triangles at the poles pair up. */
    g_assert_cmpuint(U32(mesh.data, DnMesh, face_count), ==, 1560);
    guint faces = 0;
    for (gsize i = 0; i < U16(mesh.data, DnMesh, part_count); i++) {
        const guint8 *part = mesh.data + sizeof(DnMesh) + i * sizeof(DnMeshPart);
        g_assert_cmpuint(part[offsetof(DnMeshPart, vertex_count)], <=, DN_PART_MAX_VERTICES);
        g_assert_cmpuint(part[offsetof(DnMeshPart, face_count)], <=, DN_PART_MAX_FACES);
        faces += part[offsetof(DnMeshPart, face_count)];
    }
    g_assert_cmpuint(faces, ==, 1560);
}

static void test_places_are_told_from_things(void)
{
    static const char *const names[] = {
        "levels/voxel_world/scene.glb",       "levels/trenchbroom_garden/garden.obj",
        "levels/cube2_dutility/dutility.obj", "levels/n64_avanto/map.glb",
        "levels/tetra3d_shapes/shapes.glb",   "levels/crocotile_map/map.obj",
        "levels/truck_town/town_model.gltf",  "props/kaykit_stairs/stairs.gltf.glb",
        "props/sketchfab_tree/scene.gltf",
    };
    const int level = 50;
    g_assert_cmpint(model_kind.guess(write_arm()), >, level);
    g_assert_cmpint(model_kind.guess(write_ball(8)), >, level);
    /* A starfish in centimetres: low and wide, with two ridges for its arms. */
    const char *starfish =
        write_model_file(model_folder(), "starfish.obj",
                         "v -90 0 -12\nv -90 20 0\nv -90 0 12\nv 90 0 -12\nv 90 20 0\nv 90 0 12\n"
                         "v 12 0 -90\nv 0 20 -90\nv -12 0 -90\nv 12 0 90\nv 0 20 90\nv -12 0 90\n"
                         "f 1 2 5 4\nf 2 3 6 5\nf 7 8 11 10\nf 8 9 12 11\n");
    g_assert_cmpint(model_kind.guess(starfish), >, level);
    g_assert_cmpint(model_kind.guess("examples/courtyard/art/courtyard.glb"), <, level);
    g_assert_cmpint(model_kind.guess("examples/rush/art/level2.glb"), <, level);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = corpus_model(names[i]);
        if (!path)
            return;
        g_assert_cmpint(model_kind.guess(path) < level, ==, g_str_has_prefix(names[i], "levels"));
    }
}

static void test_texture_sheet(void)
{
    g_autoptr(Image) letter = lettered_image();
    g_autoptr(Image) sheet = image_resize(letter, 60, 20);
    const char *path = write_model_file(model_folder(), "sheet.png", "");
    g_assert_true(image_save_png(sheet, path, NULL));
    Compiled set = compile(&texture_kind, path, OPTIONS("frames=6", "rows=2"));
    g_assert_cmpuint(set.size, ==, 8 + 6 * sizeof(DnTexture));
    g_assert_cmphex(U16(set.data + 8, DnTexture, size), ==, DN_TEXTURE_SIZE(24, 10));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/model/keys-meet-the-error", test_keys_meet_the_error);
    g_test_add_func("/model/keys-fit-their-memory", test_keys_fit_their_memory);
    g_test_add_func("/model/corpus-poses", test_corpus_poses);
    g_test_add_func("/model/names", test_names);
    g_test_add_func("/model/quad-budget-and-distant-versions",
                    test_quad_budget_and_distant_versions);
    g_test_add_func("/model/parts-fit-on-chip", test_parts_fit_on_chip);
    g_test_add_func("/model/places-are-told-from-things", test_places_are_told_from_things);
    g_test_add_func("/model/texture-sheet", test_texture_sheet);
    return g_test_run();
}
