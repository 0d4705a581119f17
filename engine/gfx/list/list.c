#include "gfx/list/list.h"

#include "saturn/dma.h"
#include "saturn/sh2.h"

#include <dn/arena.h>
#include <dn/assert.h>

enum {
    COMMAND_UNITS = sizeof(DnCommand) / DN_VDP1_ADDRESS_UNIT,
    FULL = 1, /* In the low half of `free`, which is otherwise a multiple of COMMAND_UNITS. */
};

/* What the CPUs share; always reached past the cache. */
typedef struct Shared {
    uint32_t free; /* VDP1 addresses: the free room's end in the high half, its start in the low. */
    uint32_t dropped;
    uint8_t lock;
} Shared;

char *dn_list_image;
static uint32_t image_size;
static Shared shared_storage;

DN_INLINE volatile Shared *lock(void)
{
    volatile Shared *shared = dn_uncached(&shared_storage);
    while (!dn_try_lock(&shared->lock)) {
    }
    return shared;
}

DN_INLINE uint32_t peek_free(void)
{
    volatile Shared *shared = dn_uncached(&shared_storage);
    return shared->free;
}

DN_HOT(mesh) bool dn_list_take(int commands, int tables, DnRoom *room)
{
    volatile Shared *shared = lock();
    uint32_t free = shared->free;
    int32_t start = (uint16_t)free;
    int32_t new_start = start + commands * COMMAND_UNITS;
    int32_t new_end = (int32_t)(free >> 16) - tables;
    if (DN_UNLIKELY(new_start > new_end || (start & FULL))) {
        shared->free = free | FULL;
        shared->dropped += commands;
        shared->lock = 0;
        return false;
    }
    shared->free = (uint32_t)new_end << 16 | new_start;
    shared->lock = 0;
    room->commands = (DnCommandWords *)dn_list_command(start);
    room->tables = (DnGouraud *)dn_list_command(new_end);
    return true;
}

void dn_list_drop(int quads)
{
    volatile Shared *shared = lock();
    shared->dropped += quads;
    shared->lock = 0;
}

bool dn_list_is_full(void)
{
    return peek_free() & FULL;
}

bool dn_list_is_half_full(void)
{
    uint32_t free = peek_free();
    return ((free >> 16) - (uint16_t)free) * DN_VDP1_ADDRESS_UNIT < image_size / 2;
}

int dn_list_room(void)
{
    uint32_t free = peek_free();
    return (int)(((free >> 16) - (uint16_t)(free & ~FULL)) * DN_VDP1_ADDRESS_UNIT /
                 DN_LIST_QUAD_SIZE);
}

void dn_chain_append(DnChain *chain, DnChain more)
{
    if (!more.first)
        return;
    if (chain->first) {
        /* The other CPU may have written the command since this one last saw it. */
        volatile DnCommandWords *last = dn_uncached((DnCommandWords *)dn_list_command(chain->last));
        uint32_t control = (last->control_link >> 16 & ~DN_CMD_LINK_MASK) | DN_CMD_JUMP;
        ((DnCommandWords *)dn_list_command(chain->last))->control_link = control << 16 | more.first;
    } else {
        chain->first = more.first;
    }
    chain->last = more.last;
}

bool dn_list_allocate(uint32_t size)
{
    dn_list_image = dn_arena_alloc_aligned(dn_arena_scene(DN_RAM_HIGH), size, sizeof(DnCommand));
    image_size = size;
    return dn_list_image != NULL;
}

void dn_list_reset(int reserved)
{
    DN_ASSERT(dn_list_image, "there is no command list, as the last scene failed to load");
    volatile Shared *shared = dn_uncached(&shared_storage);
    shared->free = image_size / DN_VDP1_ADDRESS_UNIT << 16 | reserved * COMMAND_UNITS;
    shared->dropped = 0;
}

void dn_list_wait_writable(void)
{
    dn_dma_wait(DN_DMA_0);
}

DnListExtent dn_list_extent(void)
{
    volatile Shared *shared = dn_uncached(&shared_storage);
    uint32_t free = shared->free;
    return (DnListExtent){
        .commands_end = (uint16_t)(free & ~FULL) * DN_VDP1_ADDRESS_UNIT,
        .tables_start = (free >> 16) * DN_VDP1_ADDRESS_UNIT,
        .size = image_size,
        .dropped = shared->dropped,
    };
}
