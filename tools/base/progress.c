#include "base/progress.h"

#include <stdatomic.h>
#include <unistd.h>

enum {
    TERMINAL_INTERVAL = G_USEC_PER_SEC / 5,
    PIPE_INTERVAL = 3 * G_USEC_PER_SEC,
};

static struct {
    GMutex lock;
    char *subject, *step;
    gsize total;
    atomic_size_t done;
    atomic_int percent;
    gint64 shown_at;
    gboolean quiet, line_is_open;
} progress;

gboolean progress_has_terminal(void)
{
    return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

/* On a terminal wrapping is off meanwhile, as a wrapped line could not be drawn over. */
static void show(int percent)
{
    gboolean terminal = progress_has_terminal();
    gint64 now = g_get_monotonic_time();
    if (now - progress.shown_at < (terminal ? TERMINAL_INTERVAL : PIPE_INTERVAL))
        return;
    progress.shown_at = now;
    progress.line_is_open = terminal;
    g_printerr("%s%s%s%s %d%%%s", terminal ? "\r\033[?7l" : "",
               progress.subject ? progress.subject : "", progress.subject ? ": " : "",
               progress.step, percent, terminal ? "\033[K\033[?7h" : "\n");
}

void progress_begin(const char *step, gsize total)
{
    progress_end();
    progress.step = g_strdup(step);
    progress.total = MAX(total, 1);
    progress.done = 0;
    progress.percent = -1;
    if (!progress.shown_at)
        progress.shown_at = g_get_monotonic_time();
    progress_advance(0);
}

void progress_advance(gsize units)
{
    if (progress.quiet || !progress.step)
        return;
    gsize done = atomic_fetch_add(&progress.done, units) + units;
    int percent = (int)(MIN(done, progress.total) * 100 / progress.total);
    if (percent <= progress.percent || !g_mutex_trylock(&progress.lock))
        return;
    progress.percent = percent;
    show(percent);
    g_mutex_unlock(&progress.lock);
}

void progress_end(void)
{
    if (progress.line_is_open)
        g_printerr("\r\033[K");
    progress.line_is_open = FALSE;
    g_clear_pointer(&progress.step, g_free);
}

void progress_set_subject(const char *subject)
{
    progress_end();
    g_free(progress.subject);
    progress.subject = g_strdup(subject);
}

void progress_set_quiet(gboolean quiet)
{
    progress.quiet = quiet;
}
