#include "project/sources.h"

#include <jansson.h>

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "project/ninja.h"

enum { MAX_FOLDER_DEPTH = 16 };

gboolean is_source(const char *path)
{
    return g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".S") ||
           g_str_has_suffix(path, ".s");
}

/* Hidden files are editors' and macOS's. The depth limit ends loops of links. */
static void list_folder(GPtrArray *files, const char *folder, int depth)
{
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name && depth < MAX_FOLDER_DEPTH; name++) {
        if (**name == '.')
            continue;
        char *path = g_build_filename(folder, *name, NULL);
        g_ptr_array_add(files, path);
        list_folder(files, path, depth + 1);
    }
}

char *source_root(const Project *project, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    return g_canonicalize_filename(slashed, project->folder);
}

GPtrArray *program_list_files(const Project *project, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = option_words(project->options, "sources"); *name; name++) {
        char *root = source_root(project, *name);
        g_ptr_array_add(files, root);
        if (option_given(project->options, "sources") && !g_file_test(root, G_FILE_TEST_EXISTS)) {
            option_fail(project->options, "sources", error, "'%s' does not exist", *name);
            return NULL;
        }
        list_folder(files, root, 0);
    }
    gboolean any = FALSE;
    for (guint i = 0; i < files->len; i++) {
        any |= is_source(files->pdata[i]);
        if (strpbrk(files->pdata[i], "\r\n")) {
            fail(error, files->pdata[i], "its path holds a line break; rename it");
            return NULL;
        }
    }
    if (!any) {
        fail(error, project->folder,
             "this is no game, as there is no C file in its '%s'; name a game's folder or an asset "
             "file, or start a game with `dione new`",
             option_text(project->options, "sources"));
        return NULL;
    }
    return g_steal_pointer(&files);
}

gboolean program_check_defines(const char *const *defines, GError **error)
{
    for (; defines && *defines; defines++) {
        g_autofree char *name = g_strndup(*defines, strcspn(*defines, "="));
        if (!is_identifier(name) || strpbrk(*defines, "\r\n"))
            return fail(error, "dione", "-D takes NAME=VALUE on one line, with a C name; not '%s'",
                        *defines);
    }
    return TRUE;
}

GPtrArray *sources_among(const GPtrArray *files)
{
    GPtrArray *sources = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        if (is_source(files->pdata[i]) &&
            !g_ptr_array_find_with_equal_func(sources, files->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(sources, files->pdata[i]);
    }
    return sources;
}

void add_kit_flag(GStrvBuilder *words, const char *flag, const char *name, const char *suffix)
{
    g_autofree char *path = kit_path(name);
    g_autofree char *word = g_strconcat(flag, path, suffix, NULL);
    g_strv_builder_add(words, word);
}

void add_flag(GStrvBuilder *words, const char *flag, const char *value, const char *suffix)
{
    g_autofree char *word = g_strconcat(flag, value, suffix, NULL);
    g_strv_builder_add(words, word);
}

static gboolean add_split(GStrvBuilder *words, const char *text)
{
    g_auto(GStrv) split = NULL;
    if (!g_shell_parse_argv(text, NULL, &split, NULL))
        return FALSE;
    g_strv_builder_addv(words, (const char **)split);
    return TRUE;
}

gboolean add_kit_flags(GStrvBuilder *words, const char *name, GError **error)
{
    g_autofree char *path = kit_path(name);
    g_autofree char *flags = file_read_text(path, error);
    if (flags)
        add_split(words, flags);
    return flags != NULL;
}

gboolean add_game_flags(GStrvBuilder *words, const Project *project, const BuildRequest *request,
                        GError **error)
{
    const char *own_flags = option_text(project->options, "cflags");
    if (own_flags && *own_flags && !add_split(words, own_flags))
        return option_fail(project->options, "cflags", error, "a quote is not closed");
    for (const char *const *define = request->defines; define && *define; define++)
        add_flag(words, "-D", *define, "");
    return TRUE;
}

char *object_name(const char *source, const char *ending)
{
    g_autofree char *stem = path_stem(source);
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    return g_strdup_printf("objects/%.64s-%.8s%s", stem, hash, ending);
}

GBytes *make_compile_commands(GStrv command, const GPtrArray *sources, const char *work)
{
    json_t *list = json_array();
    for (guint i = 0; i < sources->len; i++) {
        json_t *arguments = json_array();
        for (char **word = command; *word; word++)
            json_array_append_new(arguments, json_string(*word));
        json_array_append_new(arguments, json_string("-c"));
        json_array_append_new(arguments, json_string(sources->pdata[i]));
        json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "directory", work, "file",
                                              sources->pdata[i], "arguments", arguments));
    }
    char *text = json_dumps(list, JSON_INDENT(2));
    json_decref(list);
    return g_bytes_new_take(text, strlen(text));
}

static gboolean is_backdated(const char *path, gint64 last_build)
{
    FileTimes times = file_times(path);
    return times.changed >= last_build && times.modified < last_build;
}

/*
 * Ninja sees only newer files, so it would miss a source put back from a backup, or an engine
 * that was built before this game but installed after it.
 */
gboolean forget_if_backdated(const GPtrArray *files, const char *library, const char *work,
                             GError **error)
{
    g_autofree char *marker = g_build_filename(work, "last-build", NULL);
    g_autofree char *objects = g_build_filename(work, "objects", NULL);
    gint64 last_build = file_times(marker).modified;
    gboolean backdated = is_backdated(library, last_build);
    for (guint i = 0; i < files->len; i++)
        backdated |= is_backdated(files->pdata[i], last_build);
    if (backdated)
        folder_remove(objects);
    return file_write(marker, "", 0, error);
}

gboolean update_text(const char *work, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(work, name, NULL);
    return file_update(path, text, strlen(text), error);
}

GBytes *read_product(const char *work, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(work, name, NULL);
    return file_read(path, error);
}

gboolean run_build(const Project *project, const char *work, GError **error)
{
    gboolean built;
    return ninja_run(work, &built, error) &&
           (built ||
            fail(error, project->folder, "the game's code did not build; the cause is above"));
}
