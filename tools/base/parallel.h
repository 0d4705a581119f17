/* Loops that use every core. */
#pragma once

#include <glib.h>

typedef void ParallelBody(gsize index, void *data);

/*
 * Calls body(i, data) once for each i below `count`, in no fixed order, and returns when all have.
 * The result is the same on any number of threads provided that each call writes only to its own
 * slot and seeds any random numbers from its index. A loop inside a loop runs on one thread.
 *
 * `step` names the work for base/progress.h, or is NULL. DIONE_THREADS sets the thread count.
 */
void parallel_for(const char *step, gsize count, ParallelBody *body, void *data);
