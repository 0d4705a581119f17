/* The frame loop's side of gfx/list/work.h. Master only. */
#pragma once

#include <stdint.h>

typedef struct DnWorkDone {
    uint32_t quads;
    uint32_t slave_cycles;
    uint32_t master_wait_cycles;
} DnWorkDone;

/* Forgets any items, after stopping the slave. */
void dn_work_reset(void);

/* Takes no more items, and sets the slave to work on them. */
void dn_work_start(void);

/* Runs every item, on both CPUs. The master then sees all that they wrote. */
DnWorkDone dn_work_finish(void);
