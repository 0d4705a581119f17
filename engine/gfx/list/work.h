/*
 * Work items: pieces of drawing that either CPU takes, nearest first, when the frame ends. The
 * master submits them. They run with the cache split into 2 KiB of cache and 2 KiB of on-chip RAM,
 * see all that the master wrote before, and must not write to anything that another item reads.
 *
 * A view is a row of slots, drawn from the highest number down to 0. Each slot has a run of
 * commands that are already in order, and over that its depth-sorted items.
 */
#pragma once

#include "gfx/list/list.h"
#include "gfx/project.h"

enum { DN_WORKER_SPARE_SIZE = 960 };

/* Fills the on-chip RAM, where a store costs one cycle and no bus. Nothing lasts between items. */
typedef struct DnWorker {
    DnVertex vertices[DN_PART_MAX_VERTICES];
    DnProjector projector;
    const DnView *view; /* The item's. */

    /* Private to gfx/list/. */
    DnChain *buckets;
    const struct DnSortGroup *group;

    uint32_t quads; /* Commands made so far. */

    _Alignas(4) uint8_t spare[DN_WORKER_SPARE_SIZE]; /* The item's own. */
} DnWorker;

typedef void (*DnWorkFunction)(DnWorker *worker, const void *data);

/* ---- Runs ---- */

/*
 * Gives a view `count` slots instead of one, and a function that picks the slot of each sorted
 * item. That is called on the master when the frame ends, and may be NULL for slot 0. Once for each
 * view, before any dn_work_run. False if the frame arena is full.
 */
bool dn_work_slots(DnView *view, int count, DnPlacer placer, void *data);

/* Submits an item that makes runs. `depth` is its nearest view z, in metres. */
void dn_work_run(DnView *view, DnWorkFunction function, const void *data, DnFixed depth);

/*
 * Lets the slave begin on the dn_work_run items so far, in the order of their submission, while the
 * master goes on. It stops when half the list is taken, and leaves the rest to be taken by depth.
 * Optional; costs the slave its cache, so call it once in 10 to 20 items.
 */
void dn_work_start(void);

/*
 * Adds commands that the item took with dn_list_take, and filled with no link bits, to the end of a
 * slot's run. An item may fill any slots that no other item does. Commands that were taken but not
 * added only waste room, so cull before taking. A count of 0 does nothing.
 */
void dn_run_add(DnWorker *worker, int slot, DnCommandWords *commands, int count);

/* ---- Depth-sorted items ---- */

typedef struct DnSortedWork {
    DnWorkFunction function;
    const void *data;
    DnFixed depth, reach; /* Its quads sort at view z within depth +- reach, in metres. */
    int quads;            /* The most that it makes. */
    /* What the placer is told; the parts of one mesh give the same. Read when the frame ends. */
    const DnVec3 *centre;
    DnFixed radius;
} DnSortedWork;

void dn_work_sorted(DnView *view, const DnSortedWork *work);

/* Finds a quad's bucket from a measure of its depth. */
typedef struct DnSortKey {
    DnChain *buckets;
    int32_t scale, offset; /* bucket = (measure * scale + offset) >> 16 */
} DnSortKey;

/*
 * For quads that sort at view z = measure * step / 256 + origin, all in 16.16 metres. A measure is
 * at most 32767 either way.
 */
DnSortKey dn_sort_key(const DnWorker *worker, int32_t step, DnFixed origin);

void dn_sort_check(const DnChain *bucket);

/*
 * Sorts the command at VDP1 address `address`. Returns the low half of its control_link; the high
 * half must have DN_CMD_JUMP. The depth must be within the item's reach: only debug builds check.
 * The item adds its commands to worker->quads.
 */
DN_INLINE uint32_t dn_sort_insert(const DnSortKey *key, int32_t measure, uint32_t address)
{
    DnChain *bucket = &key->buckets[(uint32_t)(measure * key->scale + key->offset) >> 16];
    if (DN_DEBUG)
        dn_sort_check(bucket);
    uint32_t next = bucket->first;
    bucket->first = address;
    if (DN_UNLIKELY(!next))
        bucket->last = address;
    return next;
}

/* Sorts a finished command at view z `depth`, which is clamped, and counts it. About 40 cycles. */
void dn_sort_command(DnWorker *worker, DnCommandWords *command, uint32_t control, DnFixed depth);
