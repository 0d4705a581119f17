#include "support/tiled.h"

#include "support/scratch.h"

gboolean tiled_is_installed(void)
{
    g_autofree char *program = g_find_program_in_path("tmxrasterizer");
    if (!program)
        g_test_skip("Tiled is not installed");
    return program != NULL;
}

static void run_tiled(const char *const *arguments)
{
    const char *home = scratch_folder();
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "QT_QPA_PLATFORM", "offscreen", TRUE);
    for (const char *const *name =
             (const char *const[]){ "HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", NULL };
         *name; name++)
        environment = g_environ_setenv(environment, *name, home, TRUE);
    g_autofree char *complaint = NULL;
    int status = -1;
    g_spawn_sync(NULL, (char **)arguments, environment, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL,
                 &complaint, &status, NULL);
    if (status != 0)
        g_error("%s failed: %s", arguments[0], complaint);
}

Image *tiled_render(const char *map, guint time)
{
    const char *path = scratch_path(scratch_folder(), "map.png");
    g_autofree char *milliseconds = g_strdup_printf("%u", time);
    run_tiled((const char *const[]){ "tmxrasterizer", "--no-smoothing", "--advance-animations",
                                     milliseconds, map, path, NULL });
    Image *image = image_load(path, NULL);
    g_assert_nonnull(image);
    return image;
}

void tiled_export(const char *map, const char *path)
{
    run_tiled((const char *const[]){ "tiled", "--export-map", map, path, NULL });
}
