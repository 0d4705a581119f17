/*
 * Rigid assets take what they need. Elastic ones are first offered all that is left; if that proves
 * tight, the largest are cut to a common cap. Greedy ones then split the rest.
 */
#include "project/share.h"

#include "base/bytes.h"

enum {
    /* Of a memory that a level or a later scene needs too, elastic assets get 1 part in this. */
    CONTESTED_PARTS = 3,
    CONTESTED_SOUND_PARTS = 2,
    /* Coarse budgets and addresses let a level stay cached while its neighbours change a little. */
    BUDGET_BITS = 6,
    GREEDY_VDP1_GRAIN = 8 << 10,
};

typedef struct Amounts {
    guint32 of[DN_MEMORY_COUNT];
} Amounts;

guint asset_memories(const ProjectAsset *asset)
{
    const AssetKind *kind = asset->kind;
    if (kind->magic == DN_DATA_MAGIC) /* Its option is a DnMemory, or after those the disc. */
        return 1U << option_int(asset->options, "memory");
    return kind->memories ? kind->memories
                          : ((1U << DN_MEMORY_COUNT) - 1) & ~(1U << DN_MEMORY_SOUND);
}

static const ProjectAsset *asset_at(const Sharing *sharing, guint index)
{
    return sharing->scene->assets->pdata[index];
}

/* The indices of the scene's assets that fit in one way. */
static GArray *select_assets(const Sharing *sharing, AssetFit fit)
{
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < sharing->scene->assets->len; i++) {
        if (asset_at(sharing, i)->kind->fit == fit)
            g_array_append_val(indices, i);
    }
    return indices;
}

static guint count_users(const Sharing *sharing, const GArray *indices, guint first,
                         DnMemory memory)
{
    guint count = 0;
    for (guint i = first; i < indices->len; i++)
        count += asset_memories(asset_at(sharing, g_array_index(indices, guint, i))) >> memory & 1;
    return count;
}

static Amounts on_offer(const Sharing *sharing, const MemoryMap *map)
{
    Amounts offer;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        guint32 gap = memory_largest_gap(map, memory);
        offer.of[memory] = gap - MIN(gap, sharing->withheld[memory]);
    }
    return offer;
}

static guint32 coarsen(guint32 size)
{
    int spare_bits = MAX((int)g_bit_storage(size) - BUDGET_BITS, 0);
    return size >> spare_bits << spare_bits;
}

static gboolean compile(const Sharing *sharing, PlannedScene *planned, guint index, Amounts budget,
                        GError **error)
{
    const ProjectAsset *asset = asset_at(sharing, index);
    AssetJob job = {
        .kind = asset->kind,
        .name = asset->name,
        .path = asset->path,
        .disc_stem = asset->disc_stem,
        .options = asset->options,
        .map = planned->map,
        .tracks = sharing->tracks,
    };
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        job.budget[memory] = coarsen(budget.of[memory]);
    asset_output_free(planned->outputs->pdata[index]);
    planned->outputs->pdata[index] = asset_cache_compile(sharing->cache, &job, error);
    return planned->outputs->pdata[index] != NULL;
}

static Amounts taken_by(const Sharing *sharing, const MemoryMap *map, guint index)
{
    Amounts taken;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        taken.of[memory] = memory_used(map, memory, asset_at(sharing, index)->name);
    return taken;
}

static void deduct(Amounts *pool, Amounts taken)
{
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        pool->of[memory] -= MIN(pool->of[memory], round_up(taken.of[memory], 32));
}

guint32 fair_cap(guint32 pool, const guint32 *wants, guint count)
{
    guint32 low = 0, high = pool;
    while (low < high) {
        guint32 cap = high - (high - low) / 2;
        guint64 total = 0;
        for (guint i = 0; i < count; i++)
            total += MIN(wants[i], cap);
        if (total <= pool)
            low = cap;
        else
            high = cap - 1;
    }
    return low;
}

/* Whether several assets took so much of one memory that the last may have gone short. */
static gboolean is_tight(const Sharing *sharing, const GArray *indices, Amounts pool, Amounts left)
{
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        if (left.of[memory] < pool.of[memory] / 4 && count_users(sharing, indices, 0, memory) > 1)
            return TRUE;
    }
    return FALSE;
}

/* Compiles each with all that the earlier ones left. On FALSE nothing stays taken. */
static gboolean try_freely(const Sharing *sharing, PlannedScene *planned, const GArray *indices,
                           Amounts pool)
{
    g_autoptr(MemoryMap) before = memory_map_copy(planned->map);
    Amounts left = pool;
    for (guint i = 0; i < indices->len; i++) {
        guint index = g_array_index(indices, guint, i);
        gboolean compiled = compile(sharing, planned, index, left, NULL);
        deduct(&left, taken_by(sharing, planned->map, index));
        if (!compiled || is_tight(sharing, indices, pool, left)) {
            memory_map_free(planned->map);
            planned->map = g_steal_pointer(&before);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean share_fairly(const Sharing *sharing, PlannedScene *planned, const GArray *indices,
                             Amounts pool, GError **error)
{
    guint count = indices->len;
    g_autofree guint32 *wants = g_new(guint32, (gsize)DN_MEMORY_COUNT * count);
    for (guint i = 0; i < count; i++) {
        guint index = g_array_index(indices, guint, i);
        if (!compile(sharing, planned, index, pool, error))
            return FALSE;
        Amounts taken = taken_by(sharing, planned->map, index);
        for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
            wants[memory * count + i] = round_up(taken.of[memory], 32);
        memory_release(planned->map, asset_at(sharing, index)->name);
    }
    for (guint i = 0; i < count; i++) {
        guint index = g_array_index(indices, guint, i);
        Amounts budget;
        for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
            budget.of[memory] = fair_cap(pool.of[memory], wants + memory * count + i, count - i);
        if (!compile(sharing, planned, index, budget, error))
            return FALSE;
        deduct(&pool, taken_by(sharing, planned->map, index));
    }
    return TRUE;
}

static gboolean share_rigid(const Sharing *sharing, PlannedScene *planned, GError **error)
{
    g_autoptr(GArray) indices = select_assets(sharing, ASSET_RIGID);
    for (guint i = 0; i < indices->len; i++) {
        if (!compile(sharing, planned, g_array_index(indices, guint, i),
                     on_offer(sharing, planned->map), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean share_pool(const Sharing *sharing, PlannedScene *planned, Amounts pool,
                           GError **error)
{
    g_autoptr(GArray) indices = select_assets(sharing, ASSET_ELASTIC);
    if (indices->len == 1)
        return compile(sharing, planned, g_array_index(indices, guint, 0), pool, error);
    return try_freely(sharing, planned, indices, pool) ||
           share_fairly(sharing, planned, indices, pool, error);
}

static gboolean share_elastic(const Sharing *sharing, PlannedScene *planned, const GArray *greedy,
                              GError **error)
{
    Amounts before = on_offer(sharing, planned->map), pool = before;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        guint32 part =
            pool.of[memory] / (memory == DN_MEMORY_SOUND ? CONTESTED_SOUND_PARTS : CONTESTED_PARTS);
        if (sharing->later_memories >> memory & 1 || count_users(sharing, greedy, 0, memory) > 0)
            pool.of[memory] = MIN(pool.of[memory], part + sharing->extra[memory]);
    }
    if (!share_pool(sharing, planned, pool, error))
        return FALSE;
    Amounts after = on_offer(sharing, planned->map);
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        if (pool.of[memory] < before.of[memory] &&
            before.of[memory] - after.of[memory] > pool.of[memory] / 2)
            planned->pressed |= 1U << memory;
    }
    return TRUE;
}

static void pad_vdp1(PlannedScene *planned)
{
    guint32 end = plan_vdp1_free_end(planned), address;
    MemoryRequest padding = { DN_MEMORY_VDP1, end % GREEDY_VDP1_GRAIN, 2, .end = end };
    memory_take(planned->map, padding, "(padding)", &address);
}

static gboolean share_greedy(const Sharing *sharing, PlannedScene *planned, const GArray *indices,
                             GError **error)
{
    for (guint i = 0; i < indices->len; i++) {
        pad_vdp1(planned);
        Amounts budget = on_offer(sharing, planned->map);
        for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
            guint users =
                count_users(sharing, indices, i, memory) + (sharing->later_memories >> memory & 1);
            budget.of[memory] /= MAX(users, 1);
        }
        if (!compile(sharing, planned, g_array_index(indices, guint, i), budget, error))
            return FALSE;
    }
    return TRUE;
}

gboolean share_out(const Sharing *sharing, PlannedScene *planned, GError **error)
{
    g_autoptr(GArray) greedy = select_assets(sharing, ASSET_GREEDY);
    return share_rigid(sharing, planned, error) && share_elastic(sharing, planned, greedy, error) &&
           share_greedy(sharing, planned, greedy, error);
}
