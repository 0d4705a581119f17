/*
 * Work items: pieces of drawing that either CPU takes, nearest first, when the frame ends. The
 * master submits them. They run with the cache split into 2 KiB of cache and 2 KiB of on-chip RAM,
 * see all that the master wrote before, and must not write to anything that another item reads.
 *
 * A view is a row of slots, drawn from the highest number down to 0. Each slot has a run of
 * commands that are already in order, and over that its depth-sorted items. An item may set any
 * run that no other does, and adds its commands to worker->quads.
 */
#pragma once

#include "gfx/list/list.h"
#include "gfx/project.h"

enum { DN_WORKER_SPARE_SIZE = 964 };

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

/* A constant, unlike an item's argument: no register has to keep it from one step to the next. */
#define DN_WORKER ((DnWorker *)DN_CACHE_RAM)

typedef void (*DnWorkFunction)(DnWorker *worker, const void *data);

/* Private to dn_work_alloc: the free part of its block. */
extern char *dn_work_cursor, *dn_work_limit;
void *dn_work_alloc_block(size_t size);

/* Memory from the frame arena, without a call. `size` is a multiple of 4. NULL if it is full. */
DN_INLINE void *dn_work_alloc(size_t size)
{
    char *memory = dn_work_cursor;
    if (DN_UNLIKELY(memory + size > dn_work_limit))
        return dn_work_alloc_block(size);
    dn_work_cursor = memory + size;
    return memory;
}

/* Gives back that memory, unless more has been taken since. */
DN_INLINE void dn_work_free_last(void *memory, size_t size)
{
    if ((char *)memory + size == dn_work_cursor)
        dn_work_cursor = memory;
}

/* ---- Runs ---- */

/*
 * Gives a view `count` slots instead of one, with a cleared run and group for each, and a function
 * that picks the slot of each sorted item. That is called on the master when the frame ends.
 */
void dn_work_slots(DnView *view, DnChain *runs, struct DnSortGroup **groups, int count,
                   DnPlacer placer, void *data);

/*
 * Submits an item that makes runs. `depth` is its nearest view z, in metres; `divisible` is as in
 * DnSortedWork. False if the frame arena is full.
 */
bool dn_work_run(DnView *view, DnWorkFunction function, const void *data, DnFixed depth,
                 bool divisible);

/* Submits an item that starts only once all others have. A placer may call it too. */
void dn_work_afterwards(DnView *view, DnWorkFunction function, const void *data);

/* Work for the slave while the master is still submitting. It must last until the frame ends. */
typedef struct DnEarlyWork {
    DnView *view;
    void *data;
    void (*plan)(void *data);   /* On either CPU, with its whole cache. */
    DnWorkFunction begin;       /* Then on the slave, if it is free, while dn_work_may_go_on(). */
    void (*submit)(void *data); /* On the master after `plan`, when the frame ends: the rest. */
} DnEarlyWork;

/* Once for each view. */
void dn_work_early(const DnEarlyWork *work);

/* False once the other items are ready, or half the list is taken: the nearest must come first. */
bool dn_work_may_go_on(void);

/* Calls each `submit` now. */
void dn_work_catch_up(void);

/* ---- Depth-sorted items ---- */

typedef struct DnSortedWork {
    DnWorkFunction function;
    const void *data;
    DnFixed depth, reach; /* Its quads sort at view z within depth +- reach, in metres. */
    int quads;            /* The most that it makes. */
    /* What the placer is told; the parts of one mesh give the same. Read when the frame ends. */
    const DnVec3 *centre;
    DnFixed radius;
    bool divisible; /* Both CPUs may run it at once: it has claims of its own. */
} DnSortedWork;

/* Private to gfx/list/. */
typedef struct DnWorkItem {
    struct DnWorkItem *next; /* In order of depth. */
    DnView *view;
    struct DnSortGroup *group;
    uint8_t claimed;
    DnSortedWork work; /* A run has no `centre`. */
} DnWorkItem;

void dn_work_enqueue(DnWorkItem *item, DnView *view, DnFixed near);

/* Inline, so that `work` is built in place. Returns NULL if the frame arena is full. */
DN_INLINE DnWorkItem *dn_work_sorted(DnView *view, const DnSortedWork *work)
{
    DnWorkItem *item = dn_work_alloc(sizeof *item);
    if (DN_UNLIKELY(!item)) {
        dn_list_drop(work->quads);
        return NULL;
    }
    item->work = *work;
    dn_work_enqueue(item, view, work->depth - work->reach);
    return item;
}

/* Private to gfx/list/: see sort.h. What dn_sort_key reads comes first. */
typedef struct DnSortGroup {
    int32_t first_bucket;
    DnFixed buckets_per_metre;
    DnFixed near, far;
    int32_t bucket_count, quads, focal_length;
    struct DnSortGroup *nearer; /* In the same slot. */
    struct DnSortGroup *next;   /* Among all the frame's groups. */
} DnSortGroup;

/* Finds a quad's bucket from a measure of its depth. */
typedef struct DnSortKey {
    DnChain *buckets;
    int32_t scale, offset; /* bucket = (measure * scale + offset) >> 16 */
} DnSortKey;

/*
 * For quads that sort at view z = measure * step / 256 + origin, all in 16.16 metres. A measure is
 * at most 32767 either way.
 */
DN_INLINE DnSortKey dn_sort_key(const DnWorker *worker, int32_t step, DnFixed origin)
{
    const DnSortGroup *group = worker->group;
    int32_t scale = (int32_t)((int64_t)step * group->buckets_per_metre >> 23);
    return (DnSortKey){
        .buckets = worker->buckets + group->first_bucket,
        .scale = (scale + 1) >> 1,
        .offset = (int32_t)((uint32_t)dn_fixed_mul(origin - group->near, group->buckets_per_metre) +
                            DN_FIXED_ONE),
    };
}

void dn_sort_check(const DnChain *bucket);

/* The depth must be within the item's reach: only debug builds check. */
DN_INLINE DnChain *dn_sort_bucket(const DnSortKey *key, int32_t measure)
{
    DnChain *bucket = &key->buckets[(uint32_t)(measure * key->scale + key->offset) >> 16];
    if (DN_DEBUG)
        dn_sort_check(bucket);
    return bucket;
}

/*
 * Adds the command at VDP1 address `address` to a bucket, and returns its control_link. `control`
 * must have DN_CMD_JUMP. The item adds its commands to worker->quads.
 */
DN_INLINE uint32_t dn_sort_push(DnChain *bucket, uint32_t control, uint32_t address)
{
    uint32_t word = *(uint32_t *)bucket;
    bucket->first = address;
    if (DN_UNLIKELY(!word))
        bucket->last = address;
    __asm__("xtrct %1, %0" : "+r"(word) : "r"(control));
    return word;
}

/* Sorts a finished command at view z `depth`, which is clamped, and counts it. About 40 cycles. */
void dn_sort_command(DnWorker *worker, DnCommandWords *command, uint32_t control, DnFixed depth);
