#include <dn/arena.h>

#include <dn/assert.h>
#include <string.h>

DnArena dn_arena_make(void *memory, size_t size)
{
    uintptr_t start = (uintptr_t)memory;
    return (DnArena){ .origin = start, .cursor = start, .limit = start + size };
}

void dn_arena_make_pair(DnArena *rising, DnArena *falling, void *memory, size_t size)
{
    uintptr_t start = (uintptr_t)memory, end = start + size;
    *rising = (DnArena){ .origin = start, .cursor = start, .opposite = falling };
    *falling = (DnArena){ .origin = end, .cursor = end, .opposite = rising, .grows_down = true };
}

static size_t distance(uintptr_t a, uintptr_t b)
{
    return a > b ? a - b : b - a;
}

size_t dn_arena_used(const DnArena *arena)
{
    return distance(arena->origin, arena->cursor);
}

size_t dn_arena_available(const DnArena *arena)
{
    return distance(arena->cursor, arena->opposite ? arena->opposite->cursor : arena->limit);
}

void *dn_arena_alloc_aligned(DnArena *arena, size_t size, size_t alignment)
{
    DN_DEBUG_ASSERT(alignment && !(alignment & (alignment - 1)), "not a power of two");
    size_t available = dn_arena_available(arena);
    size_t padding = (arena->grows_down ? arena->cursor - size : -arena->cursor) & (alignment - 1);
    if (size > available || padding > available - size)
        return NULL;

    if (arena->grows_down) {
        arena->cursor -= size + padding;
        return (void *)arena->cursor;
    }
    arena->cursor += padding + size;
    return (void *)(arena->cursor - size);
}

void *dn_arena_alloc(DnArena *arena, size_t size)
{
    return dn_arena_alloc_aligned(arena, size, _Alignof(max_align_t));
}

void *dn_arena_alloc_zeroed(DnArena *arena, size_t count, size_t size, size_t alignment)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return NULL;
    void *memory = dn_arena_alloc_aligned(arena, total, alignment);
    return memory ? memset(memory, 0, total) : NULL;
}

DnArenaMark dn_arena_mark(const DnArena *arena)
{
    return dn_arena_used(arena);
}

void dn_arena_rewind(DnArena *arena, DnArenaMark mark)
{
    DN_ASSERT(mark <= dn_arena_used(arena), "the mark was already freed");
    arena->cursor = arena->grows_down ? arena->origin - mark : arena->origin + mark;
}

void dn_arena_reset(DnArena *arena)
{
    arena->cursor = arena->origin;
}
