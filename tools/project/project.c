#include "project/project.h"

#include "base/path.h"
#include "format/vdp1.h"

enum { STEM_LENGTH = 8 };

static const OptionSpec game_options[] = {
    { "title", OPTION_TEXT, .preset = "Dione game" },
    { .name = "maker", OPTION_TEXT },
    { .name = "product", OPTION_TEXT },
    { .name = "version", OPTION_TEXT },
    { .name = "date", OPTION_TEXT },
    { "sources", OPTION_WORDS, .preset = "src" },
    { .name = "cflags", OPTION_TEXT },
    { .name = "roms", OPTION_WORDS },
    { "keep-high", OPTION_INT, .preset = "32K", .max = 1 << 20 },
    { "keep-low", OPTION_INT, .preset = "32K", .max = 1 << 20 },
    { "keep-vdp1", OPTION_INT, .max = DN_VDP1_VRAM_SIZE },
    { 0 },
};

static const OptionSpec list_options[] = {
    { "commands", OPTION_INT, .min = DN_LIST_MIN_QUADS, .max = DN_LIST_MAX_QUADS },
    { 0 },
};

static void asset_free(void *pointer)
{
    ProjectAsset *asset = pointer;
    g_free(asset->name);
    g_free(asset->path);
    g_free(asset->disc_stem);
    options_free(asset->options);
    g_free(asset);
}

static void scene_free(void *pointer)
{
    ProjectScene *scene = pointer;
    g_free(scene->name);
    options_free(scene->options);
    g_ptr_array_unref(scene->assets);
    g_free(scene);
}

Project *project_new(const char *folder)
{
    Project *project = g_new(Project, 1);
    *project = (Project){
        .folder = path_resolve(folder),
        .file = g_str_equal(folder, ".") ? g_strdup(PROJECT_FILE)
                                         : g_build_filename(folder, PROJECT_FILE, NULL),
        .options = options_new((const OptionSpec *const[]){ game_options, list_options, NULL }),
        .assets = g_ptr_array_new_with_free_func(asset_free),
        .assets_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .scenes = g_ptr_array_new_with_free_func(scene_free),
    };
    project_add_scene(project, "always");
    return project;
}

void project_free(Project *project)
{
    if (!project)
        return;
    g_free(project->folder);
    g_free(project->file);
    options_free(project->options);
    g_ptr_array_unref(project->assets);
    g_hash_table_unref(project->assets_by_name);
    g_ptr_array_unref(project->scenes);
    g_free(project);
}

ProjectScene *project_add_scene(Project *project, const char *name)
{
    ProjectScene *scene = g_new(ProjectScene, 1);
    *scene = (ProjectScene){
        .name = g_strdup(name),
        .options = options_new((const OptionSpec *const[]){ list_options, NULL }),
        .assets = g_ptr_array_new(),
    };
    g_ptr_array_add(project->scenes, scene);
    return scene;
}

/* Long names get a number. No name starts with a digit, so neither form can meet the other. */
static char *make_disc_stem(const char *name, guint id)
{
    return strlen(name) <= STEM_LENGTH ? g_ascii_strup(name, -1) : g_strdup_printf("9_%04u", id);
}

ProjectAsset *project_add_asset(Project *project, ProjectScene *scene, const AssetKind *kind,
                                const char *name, const char *path)
{
    ProjectAsset *asset = g_new(ProjectAsset, 1);
    guint id = project->assets->len + 1;
    *asset = (ProjectAsset){
        .id = id,
        .name = g_strdup(name),
        .path = path ? path_absolute(path) : NULL,
        .disc_stem = make_disc_stem(name, id),
        .kind = kind,
        .options = options_new(kind->options),
    };
    g_ptr_array_add(project->assets, asset);
    g_hash_table_insert(project->assets_by_name, g_ascii_strdown(name, -1), asset);
    g_ptr_array_add(scene->assets, asset);
    return asset;
}

ProjectAsset *project_find_asset(const Project *project, const char *name)
{
    g_autofree char *key = g_ascii_strdown(name, -1);
    return g_hash_table_lookup(project->assets_by_name, key);
}

guint project_quads(const Project *project, const ProjectScene *scene)
{
    if (option_given(scene->options, "commands"))
        return option_int(scene->options, "commands");
    if (option_given(project->options, "commands"))
        return option_int(project->options, "commands");
    return DN_LIST_DEFAULT_QUADS;
}

guint project_most_quads(const Project *project)
{
    guint most = 0;
    for (guint i = 0; i < project->scenes->len; i++)
        most = MAX(most, project_quads(project, project->scenes->pdata[i]));
    return most;
}

gboolean is_identifier(const char *text)
{
    return *text && !g_ascii_isdigit(*text) &&
           !text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")];
}
