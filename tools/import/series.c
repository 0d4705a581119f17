#include "import/series.h"

#include "base/file.h"
#include "base/path.h"

static const char *find_extension(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot : name + strlen(name);
}

static const char *find_digits(const char *name)
{
    const char *digits = find_extension(name);
    while (digits > name && g_ascii_isdigit(digits[-1]))
        digits--;
    return digits;
}

/* The name with its frame number taken out, in lower case, as a new string. */
static char *split_name(const char *name, gint64 *number)
{
    const char *extension = find_extension(name);
    const char *digits = find_digits(name);
    *number = digits < extension ? g_ascii_strtoll(digits, NULL, 10) : -1;
    g_autofree char *pattern = g_strdup_printf("%.*s%s", (int)(digits - name), name, extension);
    return g_ascii_strdown(pattern, -1);
}

/* Looks for the frames that would lengthen the series, so that the next build notices them. */
static void watch_for_frame(const char *folder, const char *neighbour, gint64 number)
{
    const char *extension = find_extension(neighbour);
    const char *digits = find_digits(neighbour);
    g_autofree char *name = g_strdup_printf("%.*s%0*d%s", (int)(digits - neighbour), neighbour,
                                            (int)(extension - digits), (int)number, extension);
    g_free(path_find(folder, name));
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
    watch_for_frame(folder, by_number[first], 0);
    watch_for_frame(folder, by_number[end - 1], end);
    for (gint64 number = first; number < end; number++) {
        g_autofree char *frame = g_build_filename(folder, by_number[number], NULL);
        g_strv_builder_add(frames, frame);
    }
    return g_strv_builder_end(frames);
}
