/*
 * dn/job.h: work for the slave SH-2. Call from the master, outside interrupt handlers.
 *
 * Jobs run one at a time, in order, after any that the renderer has queued. The two caches do not
 * see each other's writes: a job sees all that the master wrote before dn_job_start, and the
 * master sees all that the job wrote after dn_job_wait. In between, share through dn_uncached.
 */
#pragma once

#include <dn/compiler.h>
#include <stdbool.h>
#include <stdint.h>

typedef void (*DnJobFunction)(void *data);

/** A ticket for a started job. 0 is always finished. */
typedef uint32_t DnJob;

/** Queues `function(data)`. Waits for room if 8 jobs are unfinished. */
DnJob dn_job_start(DnJobFunction function, void *data);

/** Whether the job has finished. Call dn_job_wait before reading its results. */
bool dn_job_done(DnJob job);

/** Whether every job started so far has finished. */
bool dn_job_idle(void);

/** Waits, without using the bus, for the job and all earlier ones. */
void dn_job_wait(DnJob job);

/* The same without emptying the slave's cache before, or the master's after. */
DnJob dn_job_start_raw(DnJobFunction function, void *data);
void dn_job_wait_raw(DnJob job);

/** The same memory, past the cache. */
#define dn_uncached(pointer) ((__typeof__(&*(pointer)))((uintptr_t)(pointer) | 0x20000000u))
