/* Who has which bytes of each of the console's memories, while one scene is loaded. */
#pragma once

#include <glib.h>

#include "format/scene.h"

typedef struct MemoryBlock {
    guint32 start, end;
    const char *owner; /* Interned. */
    guint32 key;
} MemoryBlock;

typedef struct MemoryMap {
    GArray *blocks[DN_MEMORY_COUNT]; /* Of MemoryBlock, by address. */
    GArray *kinds; /* A guint32 key for each kind of asset that has been compiled into it. */
} MemoryMap;

typedef struct MemoryRequest {
    guint32 memory, size, alignment;
    guint32 start, end; /* Where it may lie. */
    guint32 key;        /* Unless 0, requests with the same key and size share one block. */
} MemoryRequest;

const char *memory_name(DnMemory memory);
guint32 memory_size(DnMemory memory);

/* Like "12 bytes" or "340 KiB", as a new string. */
char *memory_format_size(gsize size);

MemoryMap *memory_map_new(void);
MemoryMap *memory_map_copy(const MemoryMap *map);
void memory_map_free(MemoryMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MemoryMap, memory_map_free)

/*
 * Takes the lowest place that fits; in VDP1's memory the highest, so that command lists of any
 * length can start at 0, and in colour RAM too, which keeps the first page whole. FALSE if there is
 * none.
 */
gboolean memory_take(MemoryMap *map, MemoryRequest request, const char *owner, guint32 *address);

/* Frees all that `owner` has. */
void memory_release(MemoryMap *map, const char *owner);

/* Bytes that `owner` has, or with NULL that anyone has. */
guint32 memory_used(const MemoryMap *map, DnMemory memory, const char *owner);

/* The largest free piece that starts on a 32-byte boundary. */
guint32 memory_largest_gap(const MemoryMap *map, DnMemory memory);

/* The first free piece at or after `from`; empty if there is none. */
MemoryBlock memory_next_gap(const MemoryMap *map, DnMemory memory, guint32 from);

void memory_add_kind(MemoryMap *map, guint32 key);
gboolean memory_has_kind(const MemoryMap *map, guint32 key);

/* The `count` largest owners, like "crypt 340 KiB, hero 20 KiB", as a new string. */
char *memory_describe_owners(const MemoryMap *map, DnMemory memory, guint count);

/* Says that `owner` found no room for `size` bytes, and who has it. Returns FALSE. */
gboolean memory_fail(const MemoryMap *map, DnMemory memory, gsize size, const char *owner,
                     const char *path, GError **error);
