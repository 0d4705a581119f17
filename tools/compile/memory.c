#include "compile/memory.h"

#include "base/bytes.h"
#include "base/error.h"
#include "format/memory_map.h"
#include "format/sound.h"
#include "format/vdp1.h"
#include "format/vdp2.h"

enum { GAP_ALIGNMENT = 32, OWNERS_IN_ERRORS = 4 };

static const struct {
    const char *name;
    guint32 size;
} memories[DN_MEMORY_COUNT] = {
    [DN_MEMORY_HIGH] = { "high RAM", DN_HIGH_RAM_END - DN_HIGH_RAM_START },
    [DN_MEMORY_LOW] = { "low RAM", DN_LOW_RAM_END - DN_LOW_RAM_START },
    [DN_MEMORY_VDP1] = { "VDP1 VRAM", DN_VDP1_VRAM_SIZE },
    [DN_MEMORY_VDP2] = { "VDP2 VRAM", DN_VDP2_VRAM_BYTES },
    [DN_MEMORY_COLOUR] = { "colour RAM", DN_CRAM_COLOURS * 2 },
    [DN_MEMORY_SOUND] = { "sound RAM", DN_SOUND_RAM_SIZE },
};

const char *memory_name(DnMemory memory)
{
    return memories[memory].name;
}

guint32 memory_size(DnMemory memory)
{
    return memories[memory].size;
}

char *memory_format_size(gsize size)
{
    if (size < 10 << 10)
        return g_strdup_printf("%zu byte%s", size, size == 1 ? "" : "s");
    if (size < 10 << 20)
        return g_strdup_printf("%zu KiB", (size + 512) >> 10);
    return g_strdup_printf("%zu MiB", (size + (1 << 19)) >> 20);
}

MemoryMap *memory_map_new(void)
{
    MemoryMap *map = g_new(MemoryMap, 1);
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        map->blocks[memory] = g_array_new(FALSE, FALSE, sizeof(MemoryBlock));
    map->kinds = g_array_new(FALSE, FALSE, sizeof(guint32));
    return map;
}

MemoryMap *memory_map_copy(const MemoryMap *map)
{
    MemoryMap *copy = g_new(MemoryMap, 1);
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        copy->blocks[memory] = g_array_copy(map->blocks[memory]);
    copy->kinds = g_array_copy(map->kinds);
    return copy;
}

void memory_map_free(MemoryMap *map)
{
    if (!map)
        return;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        g_array_unref(map->blocks[memory]);
    g_array_unref(map->kinds);
    g_free(map);
}

/* The free piece before block `index`, which may be one past the last. */
static MemoryBlock gap_before(const MemoryMap *map, DnMemory memory, guint index)
{
    const GArray *blocks = map->blocks[memory];
    return (MemoryBlock){
        .start = index > 0 ? g_array_index(blocks, MemoryBlock, index - 1).end : 0,
        .end = index < blocks->len ? g_array_index(blocks, MemoryBlock, index).start
                                   : memory_size(memory),
    };
}

static gboolean can_join(const MemoryBlock *first, const MemoryBlock *second)
{
    return first->owner == second->owner && first->end == second->start && !first->key &&
           !second->key;
}

/* Joining neighbours keeps the map short for assets that take thousands of pieces. */
static void insert(GArray *blocks, guint index, MemoryBlock block)
{
    MemoryBlock *before = index > 0 ? &g_array_index(blocks, MemoryBlock, index - 1) : NULL;
    MemoryBlock *after = index < blocks->len ? &g_array_index(blocks, MemoryBlock, index) : NULL;
    if (before && can_join(before, &block))
        before->end = block.end;
    else if (after && can_join(&block, after))
        after->start = block.start;
    else if (block.end > block.start)
        g_array_insert_val(blocks, index, block);
}

gboolean memory_take(MemoryMap *map, MemoryRequest request, const char *owner, guint32 *address)
{
    GArray *blocks = map->blocks[request.memory];
    for (guint i = 0; request.key && i < blocks->len; i++) {
        const MemoryBlock *block = &g_array_index(blocks, MemoryBlock, i);
        if (block->key == request.key && block->end - block->start == request.size) {
            *address = block->start;
            return TRUE;
        }
    }
    gboolean from_top = request.memory == DN_MEMORY_VDP1 || request.memory == DN_MEMORY_COLOUR;
    for (guint step = 0; step <= blocks->len; step++) {
        guint index = from_top ? blocks->len - step : step;
        MemoryBlock gap = gap_before(map, request.memory, index);
        gsize start = round_up(MAX(gap.start, request.start), request.alignment);
        gsize end = MIN(gap.end, request.end);
        if (start + request.size > end)
            continue;
        *address = from_top ? (end - request.size) / request.alignment * request.alignment : start;
        insert(blocks, index,
               (MemoryBlock){ *address, *address + request.size, g_intern_string(owner),
                              request.key });
        return TRUE;
    }
    return FALSE;
}

void memory_release(MemoryMap *map, const char *owner)
{
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        GArray *blocks = map->blocks[memory];
        for (guint i = blocks->len; i-- > 0;) {
            if (g_str_equal(g_array_index(blocks, MemoryBlock, i).owner, owner))
                g_array_remove_index(blocks, i);
        }
    }
}

guint32 memory_used(const MemoryMap *map, DnMemory memory, const char *owner)
{
    guint32 used = 0;
    for (guint i = 0; i < map->blocks[memory]->len; i++) {
        const MemoryBlock *block = &g_array_index(map->blocks[memory], MemoryBlock, i);
        if (!owner || g_str_equal(block->owner, owner))
            used += block->end - block->start;
    }
    return used;
}

guint32 memory_largest_gap(const MemoryMap *map, DnMemory memory)
{
    gssize largest = 0;
    for (guint i = 0; i <= map->blocks[memory]->len; i++) {
        MemoryBlock gap = gap_before(map, memory, i);
        largest = MAX(largest, (gssize)gap.end - (gssize)round_up(gap.start, GAP_ALIGNMENT));
    }
    return largest / GAP_ALIGNMENT * GAP_ALIGNMENT;
}

MemoryBlock memory_next_gap(const MemoryMap *map, DnMemory memory, guint32 from)
{
    for (guint i = 0; i <= map->blocks[memory]->len; i++) {
        MemoryBlock gap = gap_before(map, memory, i);
        gap.start = MAX(gap.start, from);
        if (gap.start < gap.end)
            return gap;
    }
    return (MemoryBlock){ 0 };
}

gboolean memory_has_kind(const MemoryMap *map, guint32 key)
{
    for (guint i = 0; i < map->kinds->len; i++) {
        if (g_array_index(map->kinds, guint32, i) == key)
            return TRUE;
    }
    return FALSE;
}

void memory_add_kind(MemoryMap *map, guint32 key)
{
    if (!memory_has_kind(map, key))
        g_array_append_val(map->kinds, key);
}

typedef struct Holding {
    const char *owner;
    guint32 size;
} Holding;

static int compare_holdings(const void *a, const void *b)
{
    return (int)((const Holding *)b)->size - (int)((const Holding *)a)->size;
}

char *memory_describe_owners(const MemoryMap *map, DnMemory memory, guint count)
{
    g_autoptr(GArray) holdings = g_array_new(FALSE, FALSE, sizeof(Holding));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < map->blocks[memory]->len; i++) {
        const char *owner = g_array_index(map->blocks[memory], MemoryBlock, i).owner;
        if (g_hash_table_add(seen, (void *)owner)) {
            Holding holding = { owner, memory_used(map, memory, owner) };
            g_array_append_val(holdings, holding);
        }
    }
    g_array_sort(holdings, compare_holdings);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, holdings->len); i++) {
        const Holding *holding = &g_array_index(holdings, Holding, i);
        g_autofree char *size = memory_format_size(holding->size);
        g_string_append_printf(text, "%s%s %s", i ? ", " : "", holding->owner, size);
    }
    return g_string_free(text, FALSE);
}

gboolean memory_fail(const MemoryMap *map, DnMemory memory, gsize size, const char *owner,
                     const char *path, GError **error)
{
    g_autofree char *needed = memory_format_size(size);
    g_autofree char *left = memory_format_size(memory_largest_gap(map, memory));
    g_autofree char *owners = memory_describe_owners(map, memory, OWNERS_IN_ERRORS);
    return fail(error, path,
                "no room in %s for '%s', which needs %s%s; make it smaller, or move assets to "
                "other scenes\n%s: note: the largest free piece is %s; the largest consumers: %s",
                memory_name(memory), owner, needed,
                size <= memory_largest_gap(map, memory) ? " at a place that is taken" : "", path,
                left, *owners ? owners : "none");
}
