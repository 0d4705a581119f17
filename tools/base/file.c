#include "base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

#include "base/error.h"
#include "base/inputs.h"

static gboolean check_readable(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0 || g_access(path, R_OK) != 0)
        return fail(error, path, "cannot read it: %s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, path, "this is %s, where a file is needed",
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or pipe");
    if (status.st_size > FILE_SIZE_LIMIT)
        return fail(error, path, "the file is larger than the limit of %d MiB",
                    FILE_SIZE_LIMIT >> 20);
    return TRUE;
}

GBytes *file_read(const char *path, GError **error)
{
    inputs_note_file(path);
    if (!check_readable(path, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    char *data;
    gsize size;
    if (!g_file_get_contents(path, &data, &size, &cause)) {
        fail(error, path, "%s", cause->message);
        return NULL;
    }
    return g_bytes_new_take(data, size);
}

static void unify_line_ends(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
}

char *file_read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return NULL;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    g_autofree char *converted = NULL;
    if (g_str_has_prefix(data, "\xFF\xFE") || g_str_has_prefix(data, "\xFE\xFF")) {
        gsize converted_size;
        converted = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &converted_size, NULL);
        if (converted) {
            data = converted;
            size = converted_size;
        }
    }
    const char *end;
    if (!g_utf8_validate_len(data, size, &end)) {
        guint line = 1;
        for (const char *c = data; c < end; c++)
            line += *c == '\n';
        fail_at(error, path, line, "this is not UTF-8 text; save the file as UTF-8");
        return NULL;
    }
    char *text = g_strdup(g_str_has_prefix(data, "\xEF\xBB\xBF") ? data + 3 : data);
    unify_line_ends(text);
    return text;
}

gboolean file_write(const char *path, const void *data, gsize size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!folder_make(folder, error))
        return FALSE;
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(path, size ? data : "", (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0666, &cause))
        return fail(error, path, "cannot write it: %s", cause->message);
    return TRUE;
}

gboolean file_update(const char *path, const void *data, gsize size, GError **error)
{
    g_autofree char *old = NULL;
    gsize old_size;
    if (g_file_get_contents(path, &old, &old_size, NULL) && old_size == size &&
        (size == 0 || memcmp(old, data, size) == 0))
        return TRUE;
    return file_write(path, data, size, error);
}

gboolean folder_make(const char *path, GError **error)
{
    if (g_mkdir_with_parents(path, 0777) != 0)
        return fail(error, path, "cannot make this folder: %s", g_strerror(errno));
    return TRUE;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv folder_list(const char *path)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

void folder_remove(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_auto(GStrv) names = folder_list(path);
        for (char **name = names; *name; name++) {
            g_autofree char *child = g_build_filename(path, *name, NULL);
            folder_remove(child);
        }
    }
    g_remove(path);
}

static gint64 microseconds(struct timespec time)
{
    return (gint64)time.tv_sec * G_USEC_PER_SEC + time.tv_nsec / 1000;
}

char *file_stamp(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return g_strdup("missing");
    return g_strdup_printf("%jd %ju %jd %jd", (intmax_t)status.st_size, (uintmax_t)status.st_ino,
                           (intmax_t)microseconds(status.st_mtim),
                           (intmax_t)microseconds(status.st_ctim));
}

FileTimes file_times(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return (FileTimes){ 0 };
    return (FileTimes){ microseconds(status.st_mtim), microseconds(status.st_ctim) };
}
