#include "project/build.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/inputs.h"
#include "base/path.h"
#include "project/cartridge.h"
#include "project/edition.h"
#include "project/generate.h"
#include "project/html_report.h"
#include "project/report.h"
#include "project/sources.h"

/*
 * Assets must be compiled before the code, which needs their constants, so the program's size is
 * first guessed. Coarse steps keep a growing program from changing the assets' shares each time.
 */
enum { ENGINE_GUESS = 128 << 10, PROGRAM_STEP = 32 << 10, MOST_GUESS = 384 << 10 };

/* The examples take about a byte for each of their C. A longer file than a step is mostly tables,
 * whose text says little about their size. */
static guint32 guess_program_size(const GPtrArray *files)
{
    gsize size = ENGINE_GUESS;
    g_autoptr(GPtrArray) sources = sources_among(files);
    for (guint i = 0; i < sources->len; i++) {
        g_autoptr(GBytes) text = file_read(sources->pdata[i], NULL);
        gsize length = 0, counted = 0;
        const char *bytes = text ? g_bytes_get_data(text, &length) : NULL;
        for (gsize at = 0; at < length && counted < PROGRAM_STEP; at++)
            counted += bytes[at] != '\r'; /* Line ends must not change the disc. */
        size += counted;
    }
    return MIN(round_up(size, PROGRAM_STEP), MOST_GUESS);
}

typedef struct Build {
    const BuildRequest *request;
    Project *project;
    GPtrArray *files; /* In the source folders. */
    Workspace *workspace;
    AssetCache *cache;
    Plan *plan;
    Program *program;
    guint32 stamp;
} Build;

static void build_clear(Build *build)
{
    g_clear_pointer(&build->program, program_free);
    g_clear_pointer(&build->plan, plan_free);
    g_clear_pointer(&build->cache, asset_cache_free);
    g_clear_pointer(&build->workspace, workspace_close);
    g_clear_pointer(&build->files, g_ptr_array_unref);
    g_clear_pointer(&build->project, project_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

/* Naming a game's project file means the game. */
static char *choose_source(const char *source)
{
    if (!source)
        return g_strdup(".");
    g_autofree char *name = g_path_get_basename(source);
    gboolean is_project_file =
        g_ascii_strcasecmp(name, PROJECT_FILE) == 0 && g_file_test(source, G_FILE_TEST_IS_REGULAR);
    return is_project_file ? g_path_get_dirname(source) : g_strdup(source);
}

static Project *open_project(const char *source, const BuildRequest *request, GError **error)
{
    if (g_file_test(source, G_FILE_TEST_IS_REGULAR))
        return project_for_file(source, request->kind, request->options, error);
    if (!g_file_test(source, G_FILE_TEST_IS_DIR))
        fail(error, source, "there is no such game folder or asset file");
    else if (request->kind || (request->options && *request->options))
        fail(error, source, "--as, --camera and --set are for a lone file; a game has its %s",
             PROJECT_FILE);
    else
        return project_read(source, error);
    return NULL;
}

static gboolean compile_all(Build *build, ProgramSize allowance, GError **error)
{
    g_clear_pointer(&build->program, program_free);
    g_clear_pointer(&build->plan, plan_free);
    build->plan = plan_make(build->project, allowance, build->cache, error);
    g_autofree char *header = build->plan ? generate_header(build->plan, error) : NULL;
    if (!header)
        return FALSE;
    build->stamp = generate_stamp(header);
    build->program = program_build(build->project, build->request, build->files, header,
                                   build->workspace->folder, error);
    return build->program != NULL;
}

static gboolean compile_to_fit(Build *build, GError **error)
{
    if (!compile_all(build, (ProgramSize){ .high = guess_program_size(build->files) }, error))
        return FALSE;
    ProgramSize size = build->program->size;
    if (plan_add_program(build->plan, size, NULL))
        return TRUE;
    ProgramSize allowance = { round_up(size.high, PROGRAM_STEP), round_up(size.low, PROGRAM_STEP) };
    return compile_all(build, allowance, error) &&
           plan_add_program(build->plan, build->program->size, error);
}

static GPtrArray *list_inputs(const Build *build)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < build->files->len; i++)
        g_ptr_array_add(paths, g_strdup(build->files->pdata[i]));
    g_ptr_array_add(paths, path_absolute(build->project->file));
    for (guint s = 0; s < build->plan->scenes->len; s++) {
        const GPtrArray *outputs = ((PlannedScene *)build->plan->scenes->pdata[s])->outputs;
        for (guint a = 0; a < outputs->len; a++) {
            const GPtrArray *inputs = ((AssetOutput *)outputs->pdata[a])->inputs;
            for (guint i = 0; i < inputs->len; i++) {
                const Input *input = inputs->pdata[i];
                if (input->path)
                    g_ptr_array_add(paths, g_strdup(input->path));
            }
        }
    }
    return paths;
}

static BuildResult *finish(Build *build, GError **error)
{
    const char *output = build->workspace->output;
    g_autoptr(GPtrArray) inputs = list_inputs(build);
    Master master;
    if (!output_check_unread(inputs, output, OUTPUT_BIN, error) ||
        !output_check_unread(inputs, output, OUTPUT_CUE, error) ||
        !master_write(build->plan, build->program, build->stamp, build->workspace, &master, error))
        return NULL;
    asset_cache_prune(build->cache);
    if (build->request->html && !html_report_write(build->plan, build->request->html, error))
        return NULL;
    BuildResult *result = g_new(BuildResult, 1);
    *result = (BuildResult){
        .title = g_strdup(option_text(build->project->options, "title")),
        .cue = g_build_filename(output, OUTPUT_CUE, NULL),
        .elf = g_build_filename(output, OUTPUT_ELF, NULL),
        .program = g_build_filename(output, OUTPUT_RAW, NULL),
        .inputs = g_steal_pointer(&inputs),
        .load_sizes = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .edition = edition_of_plan(build->plan, build->program->raw),
    };
    g_array_append_vals(result->load_sizes, master.bundle_sizes, build->plan->scenes->len);
    result->report = report_make(build->plan, &master, result->cue);
    return result;
}

BuildResult *build_game(const BuildRequest *request, GError **error)
{
    g_auto(Build) build = { .request = request };
    g_autofree char *source = choose_source(request->source);
    if (!program_check_defines(request->defines, error))
        return NULL;
    build.project = open_project(source, request, error);
    build.files = build.project ? program_list_files(build.project, error) : NULL;
    build.workspace = build.files ? workspace_open(source, request->output, error) : NULL;
    if (!build.workspace)
        return NULL;
    g_autofree char *cache_folder = g_build_filename(build.workspace->folder, "assets", NULL);
    build.cache = asset_cache_new(cache_folder);
    if (build.project->roms)
        return cartridge_build(build.project, request, build.files, build.workspace, build.cache,
                               error);
    return compile_to_fit(&build, error) ? finish(&build, error) : NULL;
}

void build_result_free(BuildResult *result)
{
    if (!result)
        return;
    g_free(result->title);
    g_free(result->cue);
    g_free(result->elf);
    g_free(result->program);
    for (int i = 0; i < SMS_ROM_KINDS; i++)
        g_free(result->roms[i]);
    g_free(result->report);
    g_ptr_array_unref(result->inputs);
    g_clear_pointer(&result->load_sizes, g_array_unref);
    g_clear_pointer(&result->edition, edition_unref);
    g_free(result);
}
