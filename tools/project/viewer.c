/* Makes a project of one file, by putting a stock viewer around it. */
#include "project/project.h"

#include "base/error.h"
#include "base/kit.h"
#include "base/path.h"
#include "compile/kinds.h"

enum { EVEN_CHANCE = 50 };

static gboolean may_be(const AssetKind *kind, const char *path)
{
    return kind->viewer && kind->extensions && path_has_extension(path, kind->extensions);
}

static gboolean fail_unknown_type(const char *path, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        if ((*kind)->viewer && (*kind)->extensions)
            g_string_append_printf(known, "\n  %s: %s", (*kind)->name, (*kind)->extensions);
    }
    return fail(error, path,
                "its extension is of no type that Dione can show; export it as one of these:%s",
                known->str);
}

static const AssetKind *guess_kind(const char *path, GError **error)
{
    const AssetKind *best = NULL;
    int best_chance = -1;
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++) {
        if (!may_be(*kind, path))
            continue;
        /* If none likes the file, one still takes it, and its compiler says what is wrong. */
        int chance = (*kind)->guess ? (*kind)->guess(path) : EVEN_CHANCE;
        if (chance > best_chance) {
            best = *kind;
            best_chance = chance;
        }
    }
    if (!best)
        fail_unknown_type(path, error);
    return best;
}

Project *project_for_file(const char *path, const char *kind_name, const char *const *options,
                          GError **error)
{
    const AssetKind *kind =
        kind_name ? asset_kind_find(kind_name, "dione", 0, error) : guess_kind(path, error);
    if (!kind)
        return NULL;
    if (!kind->viewer) {
        fail(error, path, "there is no viewer for the kind '%s'; list the file in a game's %s",
             kind->name, PROJECT_FILE);
        return NULL;
    }
    g_autofree char *viewers = kit_path("viewers");
    g_autofree char *folder = g_build_filename(viewers, kind->viewer, NULL);
    g_autoptr(Project) project = project_read(folder, error);
    if (!project)
        return NULL;
    ProjectAsset *asset =
        project_add_asset(project, project->scenes->pdata[0], kind, "subject", path);
    const char *const settings[] = { kind->viewer_setting, NULL };
    return options_set_all(asset->options, settings, error) &&
                   options_set_all(asset->options, options, error)
               ? g_steal_pointer(&project)
               : NULL;
}
