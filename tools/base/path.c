#include "base/path.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/inputs.h"

static char *fold(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autofree char *wanted = fold(name);
    g_auto(GStrv) entries = folder_list(folder);
    for (char **entry = entries; *entry; entry++) {
        g_autofree char *folded = fold(*entry);
        if (g_str_equal(folded, wanted))
            return g_build_filename(folder, *entry, NULL);
    }
    return NULL;
}

static char *walk(const char *folder, char **parts)
{
    g_autofree char *path = g_strdup(folder);
    for (char **part = parts; path && *part; part++) {
        if (**part && !g_str_equal(*part, ".")) {
            g_autofree char *parent = path;
            path = find_entry(parent, *part);
        }
    }
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *path_find(const char *folder, const char *name)
{
    g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
    char *found = g_path_is_absolute(name) ? walk("/", parts) : NULL;
    for (char **rest = parts; !found && *rest; rest++)
        found = walk(folder, rest);
    inputs_note_search(folder, name, found);
    return found;
}

char *path_find_beside(const char *file, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(file);
    return path_find(folder, name);
}

gboolean path_has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    if (!dot)
        return FALSE;
    g_autofree char *extension = g_ascii_strdown(dot + 1, -1);
    g_auto(GStrv) known = g_strsplit(extensions, " ", -1);
    return g_strv_contains((const char *const *)known, extension);
}

char *path_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot && dot != name)
        *dot = '\0';
    return name;
}

char *path_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved ? resolved : path_absolute(path);
}

char *path_absolute(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_equal(folder, path))
        return g_canonicalize_filename(path, NULL);
    g_autofree char *resolved = path_resolve(folder);
    g_autofree char *name = g_path_get_basename(path);
    return g_canonicalize_filename(name, resolved);
}
