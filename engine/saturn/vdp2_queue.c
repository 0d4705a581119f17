/*
 * Changes wait in a ring, each marked with its frame, until that frame's polygons are shown. The
 * game adds at the head; the V-blank handler takes from the tail, but only from sealed frames.
 */
#include "saturn/vdp2.h"
#include "saturn/vdp2_cycles.h"
#include "saturn/vdp2_layers.h"

#include <dn/assert.h>

typedef enum Action { COPY, FILL, SET_REGISTERS, WRAP } Action;

typedef struct Change {
    uintptr_t address;
    uint32_t bytes;
    uint8_t action, frame;
    uint16_t fill;
    uint32_t data[];
} Change;

enum { RING_BYTES = 3 * DN_VDP2_QUEUE_BYTES };

static DN_ALIGNED(4) uint8_t ring[RING_BYTES];
static volatile uint32_t head, tail;
static volatile uint8_t frame_building, frame_due; /* frame_due is the next to be latched. */
static volatile bool flushing;

static DnVdp2Registers shadow;
static bool shadow_changed;
static uint16_t mode_due;
static void (*before_flush)(void);

static uint32_t size_of(Action action, uint32_t bytes)
{
    return sizeof(Change) + (action == FILL ? 0 : (bytes + 3) & ~3U);
}

static void apply_oldest(void)
{
    const Change *change = (const Change *)&ring[tail];
    if (change->action == COPY) {
        dn_vdp2_copy(change->address, change->data, change->bytes);
    } else if (change->action == FILL) {
        dn_vdp2_fill(change->address, change->fill, change->bytes);
    } else if (change->action == SET_REGISTERS) {
        const DnVdp2Registers *registers = (const DnVdp2Registers *)change->data;
        dn_vdp2_write_registers(registers);
        mode_due = registers->tvmd;
    }
    tail = change->action == WRAP ? 0 : tail + size_of(change->action, change->bytes);
}

static void empty_ring(void)
{
    flushing = true;
    while (tail != head)
        apply_oldest();
    head = tail = 0;
    flushing = false;
}

/* Moves the head to where `size` bytes fit, with room for a WRAP after them. */
static void make_room(uint32_t size)
{
    uint32_t oldest = tail;
    size += sizeof(Change);
    if (head + size <= (oldest > head ? oldest : RING_BYTES))
        return;
    if (oldest > head || size > oldest) {
        empty_ring();
        return;
    }
    *(Change *)&ring[head] = (Change){ .action = WRAP, .frame = frame_building };
    DN_BARRIER();
    head = 0;
}

static Change *add(Action action, uintptr_t address, uint32_t bytes)
{
    DN_ASSERT(action == FILL || bytes <= DN_VDP2_QUEUE_BYTES, "too much for one queued write");
    uint32_t size = size_of(action, bytes);
    make_room(size);
    Change *change = (Change *)&ring[head];
    *change = (Change){ address, bytes, action, frame_building, 0 };
    DN_BARRIER();
    head += size;
    return change;
}

void *dn_vdp2_queue_vram(uint32_t offset, uint32_t bytes)
{
    return add(COPY, dn_vdp2_vram_range(offset, bytes), bytes)->data;
}

uint16_t *dn_vdp2_queue_colours(uint32_t first, uint32_t count)
{
    return (uint16_t *)add(COPY, dn_vdp2_colour_range(first, count), 2 * count)->data;
}

void dn_vdp2_queue_fill(uint32_t offset, uint16_t word, uint32_t bytes)
{
    add(FILL, dn_vdp2_vram_range(offset, bytes), bytes)->fill = word;
}

DnVdp2Registers *dn_vdp2_registers(void)
{
    shadow_changed = true;
    return &shadow;
}

const DnVdp2Registers *dn_vdp2_shadow(void)
{
    return &shadow;
}

static void queue_registers(void)
{
    if (!shadow_changed)
        return;
    const char *broken = DN_DEBUG ? dn_vdp2_broken_rule(&shadow) : "";
    DN_RULE("vdp2-cycle-pattern", !broken, "%s", broken);
    *(DnVdp2Registers *)add(SET_REGISTERS, 0, sizeof shadow)->data = shadow;
    shadow_changed = false;
}

void dn_vdp2_commit(void)
{
    dn_vdp2_expire_leases(false);
    queue_registers();
    DN_BARRIER();
    frame_building++;
}

void dn_vdp2_latch(void)
{
    if (frame_due == frame_building)
        return;
    uint8_t frame = frame_due++;
    if (flushing)
        return;
    while (tail != head && ((const Change *)&ring[tail])->frame == frame)
        apply_oldest();
    dn_vdp2_write_mode(mode_due);
}

void dn_vdp2_before_flush(void (*prepare)(void))
{
    before_flush = prepare;
}

void dn_vdp2_flush(void)
{
    if (before_flush)
        before_flush();
    dn_vdp2_expire_leases(true);
    queue_registers();
    empty_ring();
}

void dn_vdp2_discard_queue(void)
{
    frame_due = frame_building;
    head = tail = 0;
}
