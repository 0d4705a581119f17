#include "gfx/list/sort.h"

#include <dn/assert.h>

enum {
    BUCKETS = 2048,
    RESERVED_GROUPS = 48,
    PADDING = 2, /* Buckets that take the rounding errors, one at each end of a group. */
    MAX_GROUPS = BUCKETS / 2 / (1 + PADDING),
    /* Finer buckets than these rarely change the order, and each costs time to collect. */
    BUCKETS_PER_FIRST_QUAD = 12,
    FIRST_QUADS = 8,      /* Each later one adds a single bucket. */
    MIN_BUCKET_DEPTH = 4, /* In 16.16 metres; keeps buckets_per_metre in range. */
};

/* Lets the collector test a bucket with one load. */
typedef union Bucket {
    DnChain chain;
    uint32_t word;
} Bucket;

static Bucket buckets[DN_CPU_COUNT][BUCKETS] DN_ALIGNED(DN_CACHE_LINE);
static DnSortGroup *groups;
static int group_count;

void dn_sort_reset(void)
{
    groups = NULL;
    group_count = 0;
}

static DnSortGroup *new_group(void)
{
    /* Items may have filled the frame arena, and would all be lost without a group. */
    static DnSortGroup reserve[RESERVED_GROUPS];
    if (group_count < RESERVED_GROUPS)
        return &reserve[group_count];
    return group_count < MAX_GROUPS ? dn_work_alloc(sizeof(DnSortGroup)) : NULL;
}

DnSortGroup *dn_sort_join(DnView *view, int slot, const DnSortedWork *work, DnFixed floor)
{
    DnFixed near = dn_max(work->depth - work->reach, floor);
    DnFixed far = dn_max(work->depth + work->reach, near);
    DnSortGroup *group = view->groups[slot];
    if (group && (floor <= group->far || group_count >= MAX_GROUPS / 2)) {
        group->near = dn_min(group->near, near);
        group->far = dn_max(group->far, far);
        group->quads += work->quads;
        return group;
    }

    DnSortGroup *made = new_group();
    if (!made)
        return NULL;
    made->nearer = group;
    made->next = groups;
    made->near = near;
    made->far = far;
    made->focal_length = view->focal_length;
    made->quads = work->quads;
    view->groups[slot] = groups = made;
    group_count++;
    return made;
}

static int buckets_wanted(const DnSortGroup *group)
{
    /* A bucket need be no shallower than a pixel is wide. Capping the ratio at once keeps the
     * product below in range. */
    DnFixed span =
        dn_min(dn_fixed_div(group->far - group->near, dn_max(group->near, 1)), DN_FIX(16));
    int by_pixels = dn_fixed_mul(span, group->focal_length) + 1;
    int by_quads = group->quads + (BUCKETS_PER_FIRST_QUAD - 1) * dn_min(group->quads, FIRST_QUADS);
    return dn_min(dn_min(by_pixels, by_quads), BUCKETS);
}

void dn_sort_plan(void)
{
    int wanted = 0;
    for (DnSortGroup *group = groups; group; group = group->next) {
        group->bucket_count = buckets_wanted(group);
        wanted += group->bucket_count;
    }

    int available = BUCKETS - group_count * (1 + PADDING);
    DnFixed share = wanted > available ? dn_fixed_div(available, wanted) : DN_FIXED_ONE;
    int next = 0;
    for (DnSortGroup *group = groups; group; group = group->next) {
        int count = dn_max(dn_fixed_mul(group->bucket_count, share), 1);
        DnFixed span = dn_max(group->far - group->near, count * MIN_BUCKET_DEPTH);
        group->buckets_per_metre = dn_fixed_div(dn_fixed_from_int(count), span);
        group->first_bucket = next;
        group->bucket_count = count + PADDING;
        next += group->bucket_count;
    }
}

DnChain *dn_sort_buckets(DnCpu cpu)
{
    return &buckets[cpu][0].chain;
}

void dn_sort_check(const DnChain *bucket)
{
    const DnWorker *worker = DN_CACHE_RAM;
    int index = bucket - (worker->buckets + worker->group->first_bucket);
    DN_ASSERT(index >= 0 && index < worker->group->bucket_count,
              "a quad sorts outside its item's reach, in bucket %d of %d", index,
              worker->group->bucket_count);
}

void dn_sort_command(DnWorker *worker, DnCommandWords *command, uint32_t control, DnFixed depth)
{
    const DnSortGroup *group = worker->group;
    DnSortKey key = dn_sort_key(worker, 0, dn_clamp(depth, group->near, group->far));
    command->control_link =
        dn_sort_push(dn_sort_bucket(&key, 0), control | DN_CMD_JUMP, dn_list_address(command));
    worker->quads++;
}

/* Sorted commands have DN_CMD_JUMP already, so joining them is one store. */
DN_INLINE uint16_t *collect(Bucket *bucket, uint16_t *link, char *links)
{
    uint32_t word = bucket->word;
    if (!word)
        return link;
    bucket->word = 0;
    *link = word >> 16;
    return (uint16_t *)(links + (uint16_t)word * DN_VDP1_ADDRESS_UNIT);
}

void dn_sort_collect(const DnSortGroup *group, DnChain *chain)
{
    char *links = dn_list_image + offsetof(DnCommand, link);
    uint16_t first = 0;
    uint16_t *link = &first;
    for (; group; group = group->nearer) {
        Bucket *nearest = &buckets[DN_CPU_MASTER][group->first_bucket];
        for (Bucket *bucket = nearest + group->bucket_count; bucket-- != nearest;) {
            link = collect(bucket, link, links);
            link = collect(bucket + BUCKETS, link, links);
        }
    }
    if (first)
        dn_chain_append(chain, (DnChain){ first, dn_list_address(link) });
}
