#include "cli/bench/stopwatch.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "cli/bench/bench.h"

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

gboolean time_dione(const char *const *arguments, int status, Timing *timing, GError **error)
{
    g_autofree char *self = path_resolve("/proc/self/exe");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, self);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "XDG_DATA_HOME", bench_path("data"), TRUE);

    gint64 start = g_get_monotonic_time();
    GPid child;
    if (!g_spawn_async(NULL, command, environment,
                       G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                           G_SPAWN_STDERR_TO_DEV_NULL,
                       NULL, NULL, &child, error))
        return FALSE;
    int ending = -1;
    struct rusage usage = { 0 };
    wait4(child, &ending, 0, &usage);
    *timing = (Timing){ (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC,
                        seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                        (double)usage.ru_maxrss / 1024 };
    g_autofree char *line = g_strjoinv(" ", command + 1);
    return (WIFEXITED(ending) && WEXITSTATUS(ending) == status) ||
           fail(error, "dione", "`dione %s` did not end with status %d", line, status);
}

const char *bench_path(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *path = g_build_filename(bench_scratch(), name, NULL);
    return g_intern_string(path);
}

gboolean bench_write(const char *path, const char *text, GError **error)
{
    return file_write(path, text, strlen(text), error);
}

gboolean bench_write_noise(const char *path, gsize size, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Draft) file = draft_new(path, error);
    guint32 block[4096];
    for (gsize done = 0; file && done < size; done += sizeof block) {
        for (gsize i = 0; i < G_N_ELEMENTS(block); i++)
            block[i] = g_rand_int(random);
        draft_append(file, block, MIN(sizeof block, size - done));
    }
    return file && draft_commit(file, error);
}
