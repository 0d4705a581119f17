/* dn/arena.h: memory that is freed by rewinding. An arena is for one CPU at a time. */
#pragma once

#include <dn/compiler.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum DnRam {
    DN_RAM_HIGH, /* 1 MiB, shared with the program. Fast, and the only RAM that DMA reaches. */
    DN_RAM_LOW,  /* 1 MiB. A cache miss costs about four times as much. */
} DnRam;

/** The fields are private. */
typedef struct DnArena {
    uintptr_t origin;
    uintptr_t cursor;
    uintptr_t limit;
    struct DnArena *opposite; /* Grows towards this one in the same memory, or NULL. */
    bool grows_down;
} DnArena;

typedef uintptr_t DnArenaMark;

/** Lives until the program ends. Shares the free part of its RAM with the scene arena. */
DnArena *dn_arena_program(DnRam ram);

/** Emptied when a scene is loaded. */
DnArena *dn_arena_scene(DnRam ram);

/** In high RAM. Emptied when a frame begins; has no room before dn_init. */
DnArena *dn_arena_frame(void);

/** An arena over `size` bytes that the caller owns. */
DnArena dn_arena_make(void *memory, size_t size);

/** Makes two arenas that grow from the two ends of `size` bytes until they meet. */
void dn_arena_make_pair(DnArena *rising, DnArena *falling, void *memory, size_t size);

/** `size` bytes, not cleared, on a multiple of `alignment` (a power of two). NULL if full. */
void *dn_arena_alloc_aligned(DnArena *arena, size_t size, size_t alignment);

/** The same, aligned for any type. */
void *dn_arena_alloc(DnArena *arena, size_t size);

/** `count` items of `size` bytes, cleared. NULL if full. */
void *dn_arena_alloc_zeroed(DnArena *arena, size_t count, size_t size, size_t alignment);

/** `count` cleared values of `Type`. NULL if full. */
#define DN_NEW(arena, Type, count)                                                                 \
    ((Type *)dn_arena_alloc_zeroed(arena, count, sizeof(Type), _Alignof(Type)))

size_t dn_arena_used(const DnArena *arena);
size_t dn_arena_available(const DnArena *arena);

DnArenaMark dn_arena_mark(const DnArena *arena);

/** Frees everything allocated since `mark` was taken. */
void dn_arena_rewind(DnArena *arena, DnArenaMark mark);

/** Frees everything. */
void dn_arena_reset(DnArena *arena);
