/* Compiled models on the console, and bad model files at the command line. */
#include "base/file.h"
#include "emulator/vdp1_list.h"
#include "import/pose.h"
#include "support/console.h"
#include "support/display.h"
#include "support/models.h"

enum { FIELDS_A_POSE = 8 };

/* As in tests/games/pose. */
#define STEPS 7
#define EYE_HEIGHT 1.0F
#define EYE_DISTANCE 4.0F
/* The console rounds each coordinate to a pixel. */
#define ROUNDING 1.0F

static GArray *drawn_corners(const Shot *shot)
{
    g_autoptr(State) state = state_unpack(shot->state, NULL);
    g_autofree guint8 *vram = g_malloc(DN_VDP1_VRAM_SIZE);
    g_assert_true(state_read(state, memories[MEMORY_VDP1_VRAM].address, vram, DN_VDP1_VRAM_SIZE));
    g_autoptr(GArray) list = vdp1_list_follow(vram);
    GArray *corners = g_array_new(FALSE, FALSE, sizeof(DnPoint));
    for (guint i = 0; i < list->len; i++) {
        const DnCommand *command = &g_array_index(list, ListedCommand, i).command;
        guint kind = command->control & DN_CMD_KIND_MASK;
        /* The engine clears part of the screen with a polygon of colour 0. */
        if (vdp1_command_is_run(command) &&
            (kind == DN_CMD_TEXTURED_QUAD || (kind == DN_CMD_POLYGON && command->colour)))
            g_array_append_vals(corners, command->corners, 4);
    }
    return corners;
}

/* In metres: how far outside the rounding a corner is from where `point` belongs on the screen. */
static float miss(DnPoint corner, Vec3 point, float focal_length)
{
    float depth = EYE_DISTANCE - (point.z - point.x) * (float)G_SQRT2 / 2;
    float x = (point.x + point.z) * (float)G_SQRT2 / 2 * focal_length / depth;
    float y = (EYE_HEIGHT - point.y) * focal_length / depth;
    return hypotf(fmaxf(fabsf(x - (float)corner.x) - ROUNDING, 0),
                  fmaxf(fabsf(y - (float)corner.y) - ROUNDING, 0)) *
           depth / focal_length;
}

/* Every corner must be at some vertex, and every vertex at some corner. */
static float worst_miss(const Run *run, guint shot, const Vec3 *points, guint count)
{
    g_autoptr(GArray) corners = drawn_corners(&g_array_index(run->shots, Shot, shot));
    float focal_length = (float)logged_number(run, "focal length: ");
    g_autofree float *nearest = g_new(float, count + corners->len);
    for (guint i = 0; i < count + corners->len; i++)
        nearest[i] = INFINITY;
    for (guint i = 0; i < count; i++) {
        for (guint j = 0; j < corners->len; j++) {
            float distance = miss(g_array_index(corners, DnPoint, j), points[i], focal_length);
            nearest[i] = MIN(nearest[i], distance);
            nearest[count + j] = MIN(nearest[count + j], distance);
        }
    }
    float worst = 0;
    for (guint i = 0; i < count + corners->len; i++)
        worst = MAX(worst, nearest[i]);
    return worst;
}

/* Shot number clip * STEPS + step shows that step of that clip. */
static Run *play_poses(const char *folder, const char *asset, int clips)
{
    g_autofree char *assets =
        g_strconcat(asset, "  error = 1\n  sides = two\n  details = 1\n  sorting-cuts = 0\n", NULL);
    write_model_project(folder, "pose", assets);
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 1; i <= clips * STEPS; i++)
        g_string_append_printf(script, "%d shot\n%d press %s\n", i * FIELDS_A_POSE - 1,
                               i * FIELDS_A_POSE, i % STEPS ? "a" : "b");
    return play(
        &(Play){ folder, .script = script->str, .run.fields = clips * STEPS * FIELDS_A_POSE });
}

static void test_arm_poses(void)
{
    g_autofree char *folder = test_output_path("arm");
    json_auto_t *json = arm_gltf();
    write_model_json(folder, "arm.gltf", json);
    g_autoptr(Run) run = play_poses(folder, "model subject = arm.gltf\n", ARM_CLIPS);
    for (guint shot = 0; shot < ARM_CLIPS * STEPS; shot++) {
        Vec3 points[ARM_VERTICES];
        for (int i = 0; i < ARM_VERTICES; i++)
            points[i] = arm_point(shot / STEPS, (float)(shot % STEPS) * ARM_SECONDS / STEPS, i);
        g_assert_cmpfloat(worst_miss(run, shot, points, ARM_VERTICES), <=, ARM_SIZE * 0.01);
        /* The check can fail: the pose is not the one before. */
        if (shot == 2)
            g_assert_cmpfloat(worst_miss(run, 1, points, ARM_VERTICES), >, ARM_SIZE * 0.1);
    }
}

static void test_fox_poses(void)
{
    const char *path = corpus_model("characters/fox/Fox.glb");
    if (!path)
        return;
    const float scale = 0.015F;
    g_autoptr(Scene) scene = scene_load(path, NULL);
    g_autofree char *folder = test_output_path("fox");
    g_autofree char *whole_path = g_canonicalize_filename(path, NULL);
    g_autofree char *asset =
        g_strdup_printf("model subject = %s\n  scale = %g\n", whole_path, scale);
    g_autoptr(Run) run = play_poses(folder, asset, (int)scene->clip_count);
    for (guint shot = 0; shot < scene->clip_count * STEPS; shot++) {
        float seconds = scene_clip_seconds(scene, shot / STEPS) * (float)(shot % STEPS) / STEPS;
        g_autoptr(Pose) pose = scene_pose(scene, (int)(shot / STEPS), seconds);
        for (guint i = 0; i < pose->vertex_count; i++)
            pose->positions[i] = vec3_scale(pose->positions[i], scale);
        g_assert_cmpfloat(worst_miss(run, shot, pose->positions, pose->vertex_count), <=,
                          box_size(scene->bounds).z * scale * 0.01);
    }
}

static void test_viewer(gconstpointer name)
{
    const char *path = corpus_model(name);
    if (!path)
        return;
    g_autoptr(Run) run =
        play(&(Play){ path, .script = "4 shot", .run = { .fields = 30, .shot = TRUE } });
    g_assert_cmpuint(run->frames->len, >=, 25);
    for (guint i = 2; i < run->frames->len; i++) {
        g_assert_cmpuint(run_frame(run, i)->stats.fields, ==, 1);
        g_assert_cmpuint(run_frame(run, i)->stats.quads, >, 1);
    }
    g_assert_cmpuint(count_differences(shot_picture(run, 0), shot_picture(run, 1), 1), >, 500);
    /* Only the model viewer has this sky. */
    assert_pixel(shot_picture(run, 1), 0, 0, RGB5(4, 6, 12));
}

static void assert_one_error(const char *path, const char *message)
{
    g_autofree char *dione = g_test_build_filename(G_TEST_BUILT, "dione", NULL);
    g_autofree char *disc = test_output_path("refused");
    g_autofree char *output = NULL;
    g_assert_cmpint(run_program(NULL, ARGUMENTS(dione, "build", path, "-o", disc), &output), ==, 1);
    assert_contains(output, message);
    g_assert_cmpstr(strchr(output, '\n'), ==, "\n");
    g_auto(GStrv) left = folder_list(disc);
    g_assert_cmpuint(g_strv_length(left), ==, 0);
}

static void test_bad_files(void)
{
    const char *folder = model_folder();
    write_model_file(folder, "crypt.mtl", "newmtl moss\nmap_Kd art/moss.png\n");
    assert_one_error(
        write_model_file(folder, "crypt.obj",
                         "mtllib crypt.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl moss\nf 1 2 3\n"),
        "crypt.mtl:2: error: material 'moss' names 'art/moss.png', which does not exist");
    assert_one_error(write_model_file(folder, "short.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2"),
                     "short.obj:4: error: ");
    assert_one_error(write_model_file(folder, "short.glb", "glTF\2"),
                     "short.glb: error: the model is cut short");
    assert_one_error(write_model_file(folder, "empty.glb", ""),
                     "empty.glb: error: the file is empty");
}

int main(int argc, char **argv)
{
    static const char *const corpus[] = {
        "characters/blockbench_frog/models/gltf_frog.gltf",
        "characters/fox/Fox.glb",
        "characters/frog_obj_series/frog_000003.obj",
        "characters/goat_obj_series/goatAnim_000001.obj",
        "characters/kenney_soldier/character-soldier.glb",
        "characters/morph_cube/AnimatedMorphCube.gltf",
        "characters/snake/snake.glb",
        "props/kaykit_barrel/barrel_large.obj",
        "props/kaykit_stairs/stairs.gltf.glb",
        "props/kenney_blaster/blaster.glb",
        "props/sketchfab_tree/scene.gltf",
    };
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/models/arm-poses", test_arm_poses);
    g_test_add_func("/models/fox-poses", test_fox_poses);
    g_test_add_func("/models/bad-files", test_bad_files);
    for (guint i = 0; i < G_N_ELEMENTS(corpus); i++) {
        g_autofree char *name = g_strconcat("/models/viewer/", corpus[i], NULL);
        g_test_add_data_func(name, corpus[i], test_viewer);
    }
    return g_test_run();
}
