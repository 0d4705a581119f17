#include "base/parallel.h"

#include <stdatomic.h>

#include "base/progress.h"

enum { MAX_THREADS = 64, BATCHES_PER_THREAD = 128 };

typedef struct Loop {
    ParallelBody *body;
    void *data;
    gsize count, batch;
    gboolean shows_progress;
    atomic_size_t next;
} Loop;

static _Thread_local gboolean inside_loop;

static void *work(void *pointer)
{
    Loop *loop = pointer;
    gboolean was_inside = inside_loop;
    inside_loop = TRUE;
    for (gsize first; (first = atomic_fetch_add(&loop->next, loop->batch)) < loop->count;) {
        gsize end = MIN(first + loop->batch, loop->count);
        for (gsize i = first; i < end; i++)
            loop->body(i, loop->data);
        if (loop->shows_progress)
            progress_advance(end - first);
    }
    inside_loop = was_inside;
    return NULL;
}

static gsize thread_count(void)
{
    const char *setting = g_getenv("DIONE_THREADS");
    gsize count = setting ? g_ascii_strtoull(setting, NULL, 10) : g_get_num_processors();
    return CLAMP(count, 1, MAX_THREADS);
}

void parallel_for(const char *step, gsize count, ParallelBody *body, void *data)
{
    gsize threads = inside_loop ? 1 : thread_count();
    Loop loop = {
        .body = body,
        .data = data,
        .count = count,
        .batch = count / (threads * BATCHES_PER_THREAD) + 1,
        .shows_progress = step && !inside_loop,
    };
    if (loop.shows_progress)
        progress_begin(step, count);
    GThread *helpers[MAX_THREADS];
    gsize started = 0;
    while (started + 1 < MIN(threads, count) &&
           (helpers[started] = g_thread_try_new("parallel", work, &loop, NULL)))
        started++;
    work(&loop);
    while (started > 0)
        g_thread_join(helpers[--started]);
    if (loop.shows_progress)
        progress_end();
}
