#include "cli/bench/level/tours.h"

#include "base/file.h"
#include "cli/bench/level/shown.h"
#include "compile/level/sample.h"
#include "compile/level/tour.h"
#include "gfx/level/visibility.h"

#include <time.h>

#define FIELDS_A_SECOND 60
#define FIELD_CYCLES 449200

enum { SPARE_FIELDS = 8 };

static const char *const corpus_levels[] = {
    "crocotile_map/map.obj",          "cube2_dutility/dutility.obj",
    "n64_avanto/map_textured.glb",    "tetra3d_shapes/shapes.glb",
    "trenchbroom_garden/garden.obj",  "truck_town/town_model.gltf",
    "voxel_world/scene_textured.glb",
};

GPtrArray *tour_level_paths(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    if (g_getenv("DIONE_BENCH_LEVEL")) {
        g_ptr_array_add(paths, g_canonicalize_filename(g_getenv("DIONE_BENCH_LEVEL"), NULL));
        return paths;
    }
    g_ptr_array_add(paths, kit_path("examples/courtyard/art/courtyard.glb"));
    for (guint i = 0; i < G_N_ELEMENTS(corpus_levels); i++) {
        g_autofree char *name = g_build_filename("levels", corpus_levels[i], NULL);
        char *path = bench_corpus(name);
        if (path)
            g_ptr_array_add(paths, path);
    }
    return paths;
}

/* A corpus level goes by its folder. */
static void name_level(TourResult *result, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *above = g_path_get_dirname(folder);
    g_autofree char *name = g_path_get_basename(g_str_has_suffix(above, "levels") ? folder : path);
    g_strlcpy(result->name, g_strdelimit(name, ".", 0), sizeof(result->name));
}

static void summarise(const Run *run, guint fields_a_frame, TourResult *result)
{
    /* The first frame's count of fields is of what was shown before it. */
    result->summary = bench_summarise(run, 1);
    int distance = run_counter(run, "distance_cm");
    g_autoptr(GArray) distances = floats_new();
    for (guint i = 1; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        result->late += frame->stats.fields > fields_a_frame;
        result->late_on_console += frame->stats.fields > fields_a_frame ||
                                   frame->vdp1_console > fields_a_frame * FIELD_CYCLES;
        floats_add(distances, (float)frame->stats.counters[distance] / 100);
    }
    result->usual_distance = sample_quantile(distances, 0.5F, 0);
    result->least_distance = sample_quantile(distances, 0, 0);
}

/* Runs of one level share a folder, so only the first of them compiles it. */
static Run *build_and_play(const char *path, const char *const *defines, const RunDesc *desc,
                           TourResult *result, GError **error)
{
    name_level(result, path);
    g_autofree char *output = g_strdup_printf("%s/level-%08x", bench_scratch(), g_str_hash(path));
    BuildRequest request = { path, output, defines, .kind = "level" };
    gint64 start = g_get_monotonic_time();
    clock_t cpu_start = clock();
    g_autoptr(BuildResult) built = build_game(&request, error);
    result->build_seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    result->build_cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    Run *run = built ? bench_play(&request, desc, error) : NULL;
    if (run)
        result->load_seconds = (double)run->load_fields / FIELDS_A_SECOND;
    return run;
}

gboolean tour_time_loading(const char *path, TourResult *result, GError **error)
{
    *result = (TourResult){ 0 };
    g_autoptr(Run) run = build_and_play(path, NULL, &(RunDesc){ .fields = 1 }, result, error);
    return run != NULL;
}

static bool is_in_view(const Camera *camera, Vec3 point)
{
    Vec2 at = camera_project(camera, point);
    return camera_depth(camera, point) > NEAR_PLANE && at.x >= 0 && at.x < SCREEN_WIDTH &&
           at.y >= 0 && at.y < SCREEN_HEIGHT;
}

/* Looks up the disc's own sets, with the console's code, at each key of the tour. */
static void take_census(const Run *run, const GArray *tour, TourResult *result)
{
    g_autoptr(GArray) faces = compiled_faces(run, run->state);
    g_autofree DnVisibilityTree *tree = compiled_visibility(run, run->state);
    guint8 bits[DN_VISIBILITY_BYTES(DN_VISIBILITY_MAX_TARGETS)];
    for (guint key = 0; key < tour->len; key++) {
        Camera camera = camera_from_pose(g_array_index(tour, Pose, key));
        DnVec3 eye = { DN_FIX(camera.eye.x), DN_FIX(camera.eye.y), DN_FIX(camera.eye.z) };
        if (tree)
            dn_visibility_unpack(tree, dn_visibility_find(tree, eye), bits);
        for (guint i = 0; i < faces->len; i++) {
            const CompiledFace *face = &g_array_index(faces, CompiledFace, i);
            if (face->leaf < 0 || !is_in_view(&camera, face_point(face, 0.5F, 0.5F)))
                continue;
            result->in_view += 1.0 / tour->len;
            result->kept += !tree || (bits[face->leaf] & face->facing) ? 1.0 / tour->len : 0;
        }
    }
}

static gboolean measure_fidelity(const Run *run, const LevelSource *source, const GArray *tour,
                                 TourResult *result, GError **error)
{
    const char *folder = g_getenv("DIONE_BENCH_PICTURES");
    g_autofree char *prefix = folder ? g_build_filename(folder, result->name, NULL) : NULL;
    return (!folder || folder_make(folder, error)) &&
           fidelity_measure(run, source, tour, prefix, &result->fidelity, error);
}

gboolean tour_time(const TourRequest *request, TourResult *result, GError **error)
{
    g_autoptr(LevelSource) source = level_source_load(request->path, NULL, error);
    if (!source)
        return FALSE;
    g_autoptr(GArray) tour = tour_plan(source);
    *result = (TourResult){ .source_faces = source->scene->polygons->len };

    const char *pace_text = g_getenv("DIONE_BENCH_PACE");
    guint pace = pace_text ? CLAMP(g_ascii_strtoull(pace_text, NULL, 10), 1, 16) : 1;
    pace = request->pace ? request->pace : pace;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *pace_define = g_strdup_printf("LEVEL_PACE=%u", pace);
    g_strv_builder_add_many(builder, COMPILED_DEFINE, pace_define, NULL);
    if (request->defines)
        g_strv_builder_addv(builder, (const char **)request->defines);
    g_auto(GStrv) defines = g_strv_builder_end(builder);

    g_autoptr(Script) script = script_new("tour");
    Photographer photographer = { script, .fields = tour->len * FIELDS_A_SECOND /
                                                    TOUR_KEYS_PER_SECOND / pace };
    RunDesc desc = { .fields = photographer.fields + SPARE_FIELDS,
                     .script = script,
                     .is_done = request->with_fidelity ? photographer_watch : NULL,
                     .data = &photographer,
                     .state = request->with_census,
                     .estimate = TRUE };
    g_autoptr(Run) run =
        build_and_play(request->path, (const char *const *)defines, &desc, result, error);
    if (!run)
        return FALSE;
    summarise(run, request->fields_a_frame ? request->fields_a_frame : 2, result);
    if (request->with_census)
        take_census(run, tour, result);
    return !request->with_fidelity || measure_fidelity(run, source, tour, result, error);
}
