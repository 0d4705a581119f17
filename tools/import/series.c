#include "import/series.h"

#include "base/file.h"

/* The name with its frame number taken out, in lower case, as a new string. */
static char *split_name(const char *name, gint64 *number)
{
    const char *extension = strrchr(name, '.');
    extension = extension ? extension : name + strlen(name);
    const char *digits = extension;
    while (digits > name && g_ascii_isdigit(digits[-1]))
        digits--;
    *number = digits < extension ? g_ascii_strtoll(digits, NULL, 10) : -1;
    g_autofree char *pattern = g_strdup_printf("%.*s%s", (int)(digits - name), name, extension);
    return g_ascii_strdown(pattern, -1);
}

GStrv series_list(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *own_name = g_path_get_basename(path);
    gint64 own_number;
    g_autofree char *own_pattern = split_name(own_name, &own_number);
    g_auto(GStrv) names = own_number >= 0 ? folder_list(folder) : g_new0(char *, 1);
    gint64 count = g_strv_length(names);

    /* A run from 0 or 1 cannot reach past the number of files. */
    g_autofree const char **by_number = g_new0(const char *, count + 2);
    for (char **name = names; *name; name++) {
        gint64 number;
        g_autofree char *pattern = split_name(*name, &number);
        if (number >= 0 && number <= count && g_str_equal(pattern, own_pattern))
            by_number[number] = *name;
    }
    gint64 first = by_number[0] ? 0 : 1;
    gint64 end = first;
    while (by_number[end])
        end++;

    g_autoptr(GStrvBuilder) frames = g_strv_builder_new();
    if (own_number < first || own_number >= end) {
        g_strv_builder_add(frames, path);
        return g_strv_builder_end(frames);
    }
    for (gint64 number = first; number < end; number++) {
        g_autofree char *frame = g_build_filename(folder, by_number[number], NULL);
        g_strv_builder_add(frames, frame);
    }
    return g_strv_builder_end(frames);
}
