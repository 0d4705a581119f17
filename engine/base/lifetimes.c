#include "base/lifetimes.h"

enum { FRAME_ALIGNMENT = 32 };

static DnArena program[2], scene[2], frame;

void dn_lifetimes_set_memory(DnRam ram, void *memory, size_t size)
{
    dn_arena_make_pair(&scene[ram], &program[ram], memory, size);
}

DnResult dn_lifetimes_reserve_frame(size_t size)
{
    void *memory = dn_arena_alloc_aligned(&program[DN_RAM_HIGH], size, FRAME_ALIGNMENT);
    if (!memory)
        return DN_ERR_NO_RAM;
    frame = dn_arena_make(memory, size);
    return DN_OK;
}

DnArena *dn_arena_program(DnRam ram)
{
    return &program[ram];
}

DnArena *dn_arena_scene(DnRam ram)
{
    return &scene[ram];
}

DnArena *dn_arena_frame(void)
{
    return &frame;
}
