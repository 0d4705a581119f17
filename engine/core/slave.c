#include "core/slave.h"

#include "format/bios.h"
#include "saturn/sampler.h"
#include "saturn/sh2.h"
#include "saturn/smpc.h"
#include <dn/assert.h>
#include <dn/job.h>

#define START_TIMEOUT DN_MILLISECONDS(500)

enum { QUEUE_SIZE = 8 };

typedef struct Job {
    DnJobFunction function;
    void *data;
    bool purge;
} Job;

/* Each word has one writer. The other CPU reads it past its cache. */
static volatile Job queue[QUEUE_SIZE];
static volatile DnJob started, finished;
static bool running;

void dn_slave_start(void);

void dn_slave_main(void)
{
    dn_sh2_init();
    dn_timer_init();
    dn_sampler_start();
    dn_signal_send(DN_CPU_MASTER);

    for (DnJob next = 1;; next++) {
        while (*dn_uncached(&started) == next - 1)
            dn_signal_wait();
        const volatile Job *job = dn_uncached(&queue[next % QUEUE_SIZE]);
        if (job->purge)
            dn_cache_purge();
        job->function(job->data);
        DN_BARRIER();
        finished = next;
        dn_signal_send(DN_CPU_MASTER);
    }
}

/* Start-up has switched the slave off. */
DnResult dn_slave_init(void)
{
    DN_REG32(DN_BIOS_SLAVE_ENTRY) = (uintptr_t)dn_slave_start;
    dn_signal_take();
    DnResult result = dn_smpc_command(DN_SMPC_SLAVE_ON);
    uint32_t deadline = dn_cycles() + START_TIMEOUT;
    while (result == DN_OK && !dn_signal_take()) {
        if (dn_cycles_reached(deadline))
            result = DN_ERR_TIMEOUT;
    }
    running = result == DN_OK;
    return result;
}

bool dn_job_done(DnJob job)
{
    return job == 0 || (int32_t)(*dn_uncached(&finished) - job) >= 0;
}

bool dn_job_idle(void)
{
    return dn_job_done(started);
}

void dn_job_wait_raw(DnJob job)
{
    while (!dn_job_done(job))
        dn_signal_wait();
    DN_BARRIER();
}

void dn_job_wait(DnJob job)
{
    dn_job_wait_raw(job);
    dn_cache_purge();
}

static DnJob enqueue(DnJobFunction function, void *data, bool purge)
{
    DN_ASSERT(running, "call dn_init before starting a job");
    DN_DEBUG_ASSERT(dn_cpu() == DN_CPU_MASTER, "a job cannot start another");
    DnJob ticket = started + 1;
    dn_job_wait_raw(ticket - QUEUE_SIZE);

    volatile Job *job = &queue[ticket % QUEUE_SIZE];
    job->function = function;
    job->data = data;
    job->purge = purge;
    started = ticket;
    dn_signal_send(DN_CPU_SLAVE);
    return ticket;
}

DnJob dn_job_start(DnJobFunction function, void *data)
{
    return enqueue(function, data, true);
}

DnJob dn_job_start_raw(DnJobFunction function, void *data)
{
    return enqueue(function, data, false);
}
