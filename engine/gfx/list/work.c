/*
 * Both CPUs walk the same list of items, and claim each with TAS. The slave works behind a door,
 * which the master shuts when it has run out of items: so a slave that is busy with a game's own
 * job delays nothing.
 */
#include "gfx/list/queue.h"
#include "gfx/list/sort.h"
#include "saturn/timer.h"

#include <dn/arena.h>
#include <dn/assert.h>

_Static_assert(sizeof(DnWorker) <= DN_CACHE_RAM_SIZE, "a worker lives in the on-chip RAM");

#define TOO_LATE "draw in 3D before dn_frame_start_drawing"

/* Items are ordered by bins of depth, four to each doubling. */
enum {
    BIN_STEP_LOG2 = 2,
    BIN_STEPS = 1 << BIN_STEP_LOG2,
    BIN_UNIT_LOG2 = 12, /* The nearest bins are 1/16 m deep. */
    BINS = (31 - BIN_UNIT_LOG2) * BIN_STEPS,
    NEAREST_DEPTH = INT32_MIN / 2,
    BLOCK_SIZE = 4096,
};

typedef DnWorkItem Item;

typedef struct Shared {
    Item *by_depth;
    uint32_t slave_cycles, slave_quads;
    uint8_t door, planned;
} Shared;

char *dn_work_cursor, *dn_work_limit;

static Shared shared_storage = { .door = 1, .planned = true };
static bool door_open, has_started;
static bool was_full;       /* The list, in the last frame. */
static DnJob slave_jobs[2]; /* The older first. */

static Item *bins[BINS];
static Item *afterwards;
static int nearest_bin = BINS, farthest_bin;

static const DnEarlyWork *deferred[DN_MAX_VIEWS];
static int deferred_count;

DN_INLINE volatile Shared *shared(void)
{
    return dn_uncached(&shared_storage);
}

/* ---- Either CPU ---- */

static DnWorker *enter_worker(DnCpu cpu)
{
    dn_cache_set_mode(DN_CACHE_2K_RAM);
    DnWorker *worker = DN_CACHE_RAM;
    worker->buckets = dn_sort_buckets(cpu);
    worker->quads = 0;
    return worker;
}

static uint32_t leave_worker(const DnWorker *worker)
{
    uint32_t quads = worker->quads;
    dn_cache_set_mode(DN_CACHE_4K);
    return quads;
}

DN_INLINE void run(DnWorker *worker, const Item *item)
{
    worker->view = item->view;
    worker->group = item->group;
    item->work.function(worker, item->work.data);
}

DN_HOT(mesh) static void run_by_depth(DnWorker *worker, Item *item)
{
    const Item *others = NULL;
    for (; item; item = item->next) {
        if (dn_try_lock(&item->claimed))
            run(worker, item);
        else
            others = item;
    }
    /* The other CPU may still be at it. */
    if (others && others->work.divisible)
        run(worker, others);
}

/* ---- The slave ---- */

/* The slave has held the door since `start`. */
static void go_out(const DnWorker *worker, uint32_t start)
{
    shared()->slave_quads += worker->quads;
    shared()->slave_cycles += dn_cycles() - start;
    shared()->door = 0;
    dn_signal_send(DN_CPU_MASTER);
    leave_worker(worker);
}

static void slave_job(void *unused)
{
    (void)unused;
    if (!dn_try_lock(&shared()->door))
        return;
    uint32_t start = dn_cycles();
    DnWorker *worker = enter_worker(DN_CPU_SLAVE);
    Item *by_depth = shared()->by_depth;
    dn_cache_purge();
    run_by_depth(worker, by_depth);
    go_out(worker, start);
}

/* The master has locked the door for it. */
static void early_job(void *data)
{
    const DnEarlyWork *work = data;
    uint32_t start = dn_cycles();
    work->plan(work->data);
    DN_BARRIER();
    shared()->planned = true;
    dn_signal_send(DN_CPU_MASTER);

    DnWorker *worker = enter_worker(DN_CPU_SLAVE);
    worker->view = work->view;
    work->begin(worker, work->data);
    go_out(worker, start);
}

bool dn_work_may_go_on(void)
{
    return !shared()->by_depth && !dn_list_is_half_full();
}

/* ---- The master ---- */

static void call_slave(void)
{
    dn_list_wait_writable();
    if (!door_open)
        shared()->door = 0;
    door_open = true;
    /* Otherwise the newer job has yet to start, and will see this work when it does. */
    if (dn_job_done(slave_jobs[0])) {
        slave_jobs[0] = slave_jobs[1];
        slave_jobs[1] = dn_job_start_raw(slave_job, NULL);
    }
}

static void shut_door(void)
{
    while (door_open && !dn_try_lock(&shared()->door))
        dn_signal_wait();
    door_open = false;
}

void dn_work_reset(void)
{
    shut_door();
    has_started = false;
    deferred_count = 0;
    shared()->by_depth = NULL;
    for (int bin = nearest_bin; bin <= farthest_bin; bin++)
        bins[bin] = NULL;
    nearest_bin = BINS;
    farthest_bin = 0;
    afterwards = NULL;
    shared()->slave_cycles = shared()->slave_quads = 0;
    dn_work_cursor = dn_work_limit = NULL;
    dn_sort_reset();
}

DN_INLINE int bin_of(DnFixed depth)
{
    uint32_t units = (uint32_t)dn_max(depth, 0) >> BIN_UNIT_LOG2;
    int bin = 0;
    for (; units >= 16 * 2 * BIN_STEPS; units >>= 4)
        bin += 4 * BIN_STEPS;
    for (; units >= 2 * BIN_STEPS; units >>= 1)
        bin += BIN_STEPS;
    return bin + (int)units;
}

/* No item in the bin begins nearer than this. */
static DnFixed bin_floor(int bin)
{
    if (bin < BIN_STEPS)
        return bin > 0 ? bin << BIN_UNIT_LOG2 : NEAREST_DEPTH;
    return (BIN_STEPS + bin % BIN_STEPS) << (bin / BIN_STEPS - 1 + BIN_UNIT_LOG2);
}

void *dn_work_alloc_block(size_t size)
{
    size_t block_size =
        dn_min(dn_max((int32_t)size, BLOCK_SIZE), (int32_t)dn_arena_available(dn_arena_frame())) &
        ~3;
    char *block = block_size >= size ? dn_arena_alloc(dn_arena_frame(), block_size) : NULL;
    if (!block)
        return NULL;
    dn_work_cursor = block + size;
    dn_work_limit = block + block_size;
    return block;
}

void dn_work_enqueue(Item *item, DnView *view, DnFixed near)
{
    DN_ASSERT(!has_started, TOO_LATE);
    item->view = view;
    int bin = bin_of(near);
    item->claimed = 0;
    if (bin < nearest_bin)
        nearest_bin = bin;
    if (bin > farthest_bin)
        farthest_bin = bin;
    item->next = bins[bin];
    bins[bin] = item;
}

bool dn_work_run(DnView *view, DnWorkFunction function, const void *data, DnFixed depth,
                 bool divisible)
{
    return dn_work_sorted(view, &(DnSortedWork){ function, data, depth, .divisible = divisible });
}

void dn_work_afterwards(DnView *view, DnWorkFunction function, const void *data)
{
    Item *item = dn_work_alloc(sizeof *item);
    if (!item)
        return;
    *item = (Item){ afterwards, view, .work = { function, data, .depth = DN_FIXED_MAX } };
    afterwards = item;
}

void dn_work_early(const DnEarlyWork *work)
{
    DN_ASSERT(!has_started, TOO_LATE);
    deferred[deferred_count++] = work;
    if (door_open || !dn_job_idle()) {
        work->plan(work->data);
        return;
    }
    dn_list_wait_writable();
    shared()->planned = false;
    door_open = true;
    dn_job_start(early_job, (void *)work);
}

void dn_work_catch_up(void)
{
    if (deferred_count == 0)
        return;
    while (!shared()->planned)
        dn_signal_wait();
    dn_cache_purge();
    for (int i = 0; i < deferred_count; i++)
        deferred[i]->submit(deferred[i]->data);
    deferred_count = 0;
}

void dn_work_slots(DnView *view, DnChain *runs, DnSortGroup **groups, int count, DnPlacer placer,
                   void *data)
{
    view->runs = runs;
    view->groups = groups;
    view->slot_count = count;
    view->placer = placer;
    view->placer_data = data;
}

/* Gives a sorted item its group. */
static void place(Item *item, DnFixed floor)
{
    DnView *view = item->view;
    const DnSortedWork *work = &item->work;
    int slot = 0;
    if (view->placer)
        slot = dn_clamp(view->placer(view->placer_data, *work->centre, work->radius), 0,
                        view->slot_count - 1);
    item->group = dn_sort_join(view, slot, work, floor);
    if (!item->group) {
        item->claimed = 1;
        item->work.divisible = false;
        dn_list_drop(work->quads);
    }
}

static Item *merge(Item *a, Item *b)
{
    Item *first;
    Item **link = &first;
    while (a && b) {
        Item **nearer = b->work.depth < a->work.depth ? &b : &a;
        *link = *nearer;
        link = &(*nearer)->next;
        *nearer = *link;
    }
    *link = a ? a : b;
    return first;
}

/* Merge sort: sorted[i] is empty or holds 2^i items. */
static Item *sort_exactly(Item *items)
{
    Item *sorted[16] = { NULL };
    while (items) {
        Item *carry = items;
        items = items->next;
        carry->next = NULL;
        int i = 0;
        for (; sorted[i]; i++) {
            carry = merge(sorted[i], carry);
            sorted[i] = NULL;
        }
        sorted[i] = carry;
    }
    for (size_t i = 0; i < DN_COUNT_OF(sorted); i++)
        items = merge(sorted[i], items);
    return items;
}

static Item *order_by_depth(void)
{
    Item *first = NULL;
    int quads = 0;
    Item **link = &first;
    for (int bin = nearest_bin; bin <= farthest_bin; bin++) {
        if (!bins[bin])
            continue;
        DnFixed floor = bin_floor(bin);
        for (*link = bins[bin]; *link; link = &(*link)->next) {
            quads += (*link)->work.quads;
            if ((*link)->work.centre)
                place(*link, floor);
        }
    }
    *link = afterwards;
    dn_sort_plan();
    /* The order only matters if something has to go. */
    return was_full || quads > dn_list_room() ? sort_exactly(first) : first;
}

void dn_work_start(void)
{
    if (has_started)
        return;
    dn_work_catch_up();
    Item *first = order_by_depth();
    has_started = true;
    if (!first)
        return;
    DN_BARRIER();
    shared()->by_depth = first;
    call_slave();
}

DnWorkDone dn_work_finish(void)
{
    dn_work_start();
    Item *first = shared()->by_depth;
    if (!first) {
        shut_door();
        return (DnWorkDone){ 0 };
    }
    DnWorker *worker = enter_worker(DN_CPU_MASTER);
    run_by_depth(worker, first);
    uint32_t idle_since = dn_cycles();
    shut_door();
    uint32_t waited = dn_cycles() - idle_since;
    uint32_t quads = leave_worker(worker);
    was_full = dn_list_is_full();
    return (DnWorkDone){ quads + shared()->slave_quads, shared()->slave_cycles, waited };
}
