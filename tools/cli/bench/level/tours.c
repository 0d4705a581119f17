#include "cli/bench/level/tours.h"

#include "base/file.h"
#include "compile/level/tour.h"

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
    result->load_seconds = (double)run->load_fields / FIELDS_A_SECOND;
    int distance = run_counter(run, "distance_cm");
    result->mean_distance = result->summary.counters[distance].mean / 100;
    result->mean_faces = result->summary.counters[run_counter(run, "faces")].mean;
    result->least_distance = INFINITY;
    for (guint i = 1; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        result->late += frame->stats.fields > fields_a_frame;
        result->late_on_console += frame->stats.fields > fields_a_frame ||
                                   frame->vdp1_console > fields_a_frame * FIELD_CYCLES;
        result->least_distance =
            MIN(result->least_distance, frame->stats.counters[distance] / 100.0);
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
    name_level(result, request->path);

    const char *pace_text = g_getenv("DIONE_BENCH_PACE");
    guint pace = pace_text ? CLAMP(g_ascii_strtoull(pace_text, NULL, 10), 1, 16) : 1;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *pace_define = g_strdup_printf("LEVEL_PACE=%u", pace);
    g_strv_builder_add_many(builder, FIDELITY_DEFINE, pace_define, NULL);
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
                     .estimate = TRUE };
    BuildRequest build = { request->path, .kind = "level",
                           .defines = (const char *const *)defines };
    g_autoptr(Run) run = bench_play(&build, &desc, error);
    if (!run)
        return FALSE;
    summarise(run, request->fields_a_frame ? request->fields_a_frame : 2, result);
    return !request->with_fidelity || measure_fidelity(run, source, tour, result, error);
}
