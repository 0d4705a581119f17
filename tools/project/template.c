#include "project/template.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "project/project.h"

#define TITLE_LINE "title = New game"

/* Adds paths relative to `root`, leaving out what a build of the template made. */
static void list_files(GPtrArray *files, const char *root, const char *relative)
{
    g_autofree char *path = g_build_filename(root, relative, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(relative));
        return;
    }
    g_auto(GStrv) names = folder_list(path);
    for (char **name = names; *name; name++) {
        g_autofree char *child = g_build_filename(relative, *name, NULL);
        if (!g_str_equal(child, "build"))
            list_files(files, root, child);
    }
}

static GBytes *retitle(GBytes *project_file, const char *folder)
{
    g_autofree char *resolved = path_resolve(folder);
    g_autofree char *title = g_filename_display_basename(resolved);
    g_autofree char *line = g_strdup_printf("title = \"%s\"", g_strdelimit(title, "\"\r\n", ' '));
    GString *text = g_string_new(g_bytes_get_data(project_file, NULL));
    g_string_replace(text, TITLE_LINE, line, 1);
    return g_string_free_to_bytes(text);
}

static gboolean copy_file(const char *root, const char *relative, const char *folder,
                          GError **error)
{
    g_autofree char *from = g_build_filename(root, relative, NULL);
    g_autofree char *to = g_build_filename(folder, relative, NULL);
    g_autoptr(GBytes) original = file_read(from, error);
    if (!original)
        return FALSE;
    g_autoptr(GBytes) bytes =
        g_str_equal(relative, PROJECT_FILE) ? retitle(original, folder) : g_bytes_ref(original);
    return file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

static gboolean check_room(GPtrArray *files, const char *folder, GError **error)
{
    for (guint i = files->len; i-- > 0;) {
        g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            continue;
        /* A fresh repository has its own. */
        if (!g_str_equal(files->pdata[i], ".gitignore"))
            return fail(error, path, "this file is in the new game's way; name another folder");
        g_ptr_array_remove_index(files, i);
    }
    return TRUE;
}

GStrv template_names(void)
{
    g_autofree char *templates = kit_path("templates");
    return folder_list(templates);
}

gboolean template_copy(const char *name, const char *folder, GError **error)
{
    g_autofree char *templates = kit_path("templates");
    g_auto(GStrv) names = template_names();
    g_autofree char *wanted = g_ascii_strdown(name, -1);
    if (!g_strv_contains((const char *const *)names, wanted)) {
        g_autofree char *known = g_strjoinv(", ", names);
        return fail(error, "dione", "there is no template '%s'; the templates are: %s", name,
                    known);
    }
    g_autofree char *root = g_build_filename(templates, wanted, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    list_files(files, root, "");
    if (!check_room(files, folder, error) || !folder_make(folder, error))
        return FALSE;
    for (guint i = 0; i < files->len; i++) {
        if (copy_file(root, files->pdata[i], folder, error))
            continue;
        while (i-- > 0) {
            g_autofree char *path = g_build_filename(folder, files->pdata[i], NULL);
            g_remove(path);
        }
        return FALSE;
    }
    return TRUE;
}
