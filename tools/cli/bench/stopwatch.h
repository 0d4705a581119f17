/* Times the `dione` command itself, from its start to its end. */
#pragma once

#include <glib.h>

typedef struct Timing {
    double seconds, cpu_seconds; /* CPU time includes that of the programs that it starts. */
    double megabytes;            /* The most that any one of them held. */
} Timing;

/* `arguments` ends with NULL. Fails unless the exit status is `status`. The command's data folder
 * is in bench_scratch(), so the user's is left alone. */
gboolean time_dione(const char *const *arguments, int status, Timing *timing, GError **error);

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* A path in bench_scratch(), which lasts. */
const char *bench_path(const char *format, ...) G_GNUC_PRINTF(1, 2);

gboolean bench_write(const char *path, const char *text, GError **error);

/* Random bytes, the same each time. */
gboolean bench_write_noise(const char *path, gsize size, GError **error);
