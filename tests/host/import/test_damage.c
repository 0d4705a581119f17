/* Our own parsers on damaged files, under the sanitizers. `-m thorough` runs longer. */
#include "base/progress.h"
#include "support/damage.h"

/* Assimp loses memory when it refuses a file. */
const char *__lsan_default_suppressions(void) /* NOLINT(bugprone-reserved-identifier) */
{
    return "leak:libassimp";
}

static void check(const Format *format, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    gboolean read = format->read(path, &error);
    g_assert_true(read == !error);
    if (!read && !(g_str_has_prefix(error->message, folder) && strstr(error->message, ": error: ")))
        g_assert_cmpstr(error->message, ==, "an error that names the file");
}

static void damage_is_read_or_named(const void *format)
{
    damage_each(format, g_test_thorough() ? 4000 : 150, check);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    progress_set_quiet(TRUE);
    for (const Format *format = formats; format->name; format++) {
        g_autofree char *name = g_strconcat("/damage/", format->name, NULL);
        if (format->is_ours)
            g_test_add_data_func(name, format, damage_is_read_or_named);
    }
    return g_test_run();
}
