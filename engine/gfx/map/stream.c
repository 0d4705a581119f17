#include "gfx/map/stream.h"

#include "format/endian.h"

#include <dn/fixed.h>

enum {
    X = 0,
    Y = 1,
    CELL_SHIFT = 3,
    NAME_FLIP_SHIFT = 30,
    NAME_PALETTE_SHIFT = 16,
    UNIT_WORDS = DN_CHARACTER_UNIT / 4,
    STRIP_COLUMNS = 48,
};

typedef struct DnSlotQueue {
    uint32_t oldest, newest, capacity; /* There is one place more than there are slots. */
    uint16_t slots[];
} DnSlotQueue;

/* What all the cells of a column have in common. */
typedef struct Column {
    int16_t block, cell, name, ring; /* Offsets in a row of each. */
} Column;

typedef void WindowWork(const DnStream *stream, DnWindow window);

size_t dn_stream_storage(uint32_t slots, const uint16_t built_for[2])
{
    const size_t alignment_room = 32;
    size_t names = dn_map_ring_side(built_for[X]) * dn_map_ring_side(built_for[Y]);
    return alignment_room +
           (slots ? sizeof(DnSlotQueue) + (names + slots + 1) * sizeof(uint16_t) : 0);
}

static bool make_cache(DnStream *stream, uint32_t slots, DnArena *arena)
{
    stream->slot_at = DN_NEW(arena, uint16_t, stream->ring[X] * stream->ring[Y]);
    DnSlotQueue *queue = dn_arena_alloc(arena, sizeof *queue + (slots + 1) * sizeof(uint16_t));
    if (!stream->slot_at || !queue)
        return false;
    *queue = (DnSlotQueue){ .newest = slots, .capacity = slots + 1 };
    for (uint32_t i = 0; i < slots; i++)
        queue->slots[i] = stream->first_character + (stream->resident + i) * stream->cell_units;
    stream->free = queue;
    return true;
}

bool dn_stream_init(DnStream *stream, DnParts parts, const DnMapLayerData *data,
                    const int screen[2], const uint16_t built_for[2], void *vram, DnArena *arena)
{
    *stream = (DnStream){
        .is_ring_wide = data->is_ring_wide,
        .parts = parts,
        .vram = vram,
        .names = (uint8_t *)vram + DN_BIG(data->address),
        .rows = dn_link_follow(parts, DN_BIG(data->rows)),
        .blocks = dn_link_follow(parts, DN_BIG(data->blocks)),
        .offsets = dn_link_follow_any(parts, DN_BIG(data->offsets)),
        .palettes = dn_link_follow_any(parts, DN_BIG(data->palettes)),
        .groups = dn_link_follow_any(parts, DN_BIG(data->groups)),
        .codes = dn_link_follow_any(parts, DN_BIG(data->codes)),
        .patterns = dn_link_follow_any(parts, DN_BIG(data->patterns)),
        .resident = DN_BIG(data->resident),
        .flippable = DN_BIG(data->flippable),
        .palette_name = DN_BIG(data->palette) << NAME_PALETTE_SHIFT,
        .first_character = DN_BIG(data->characters) / DN_CHARACTER_UNIT,
        .cell_units = dn_cell_units(data->depth),
        .block_side = DN_BIG(data->block_side),
        .number_bytes = DN_BIG(data->number_bytes),
    };
    stream->block_cells = stream->block_side * stream->block_side;
    stream->per_block = (DN_FIXED_ONE + stream->block_side - 1) / stream->block_side;
    for (int axis = X; axis <= Y; axis++) {
        stream->side[axis] = dn_map_window_side(screen[axis], DN_BIG(data->reach[axis]));
        stream->ring[axis] = dn_map_ring_side(built_for[axis]);
        stream->size[axis] = DN_BIG(data->size[axis]);
        stream->repeats[axis] = data->repeats[axis];
    }
    if (stream->is_ring_wide)
        stream->side[X] = stream->ring[X];
    return !data->slots || make_cache(stream, DN_BIG(data->slots), arena);
}

/* A repeating layer's scroll wraps round; its window goes on counting, by the shorter way. */
static int step_towards(const DnStream *stream, int axis, int cell)
{
    int step = cell - stream->window.min[axis], size = stream->size[axis];
    if (!stream->repeats[axis] || dn_abs(step) <= size / 2)
        return step;
    step %= size;
    return step + (step > size / 2 ? -size : step < -size / 2 ? size : 0);
}

bool dn_stream_aim(DnStream *stream, const int corner[2])
{
    DnWindow *window = &stream->window, *wanted = &stream->wanted;
    *window = *wanted;
    bool moves = stream->is_cut = window->max[X] == window->min[X];
    for (int axis = X; axis <= Y; axis++) {
        bool is_fixed = axis == X && stream->is_ring_wide;
        int step = is_fixed ? 0 : step_towards(stream, axis, corner[axis] >> CELL_SHIFT);
        int min = window->min[axis] + step;
        /* Count from the repeat that the scroll is in, and leave the names where they are. */
        int lap = is_fixed ? 0 : (corner[axis] >> CELL_SHIFT) - min;
        window->min[axis] += lap;
        window->max[axis] += lap;
        stream->bias[axis] = (stream->bias[axis] - lap) & (stream->ring[axis] - 1);
        wanted->min[axis] = min + lap;
        wanted->max[axis] = min + lap + stream->side[axis];
        moves |= step != 0;
        /* Two frames can be on their way, and each needs its names to stay. */
        stream->is_cut |= 2 * dn_abs(step) > stream->ring[axis] - stream->side[axis] ||
                          dn_abs(step) >= stream->side[axis];
    }
    if (stream->is_cut) {
        /* The new picture goes in the rows of names below the one on the screen. */
        int moved = window->max[Y] - wanted->min[Y];
        window->min[Y] -= moved;
        window->max[Y] -= moved;
        stream->bias[Y] = (stream->bias[Y] + moved) & (stream->ring[Y] - 1);
    }
    return moves;
}

DN_HOT(map) static void release(const DnStream *stream, DnWindow window)
{
    DnSlotQueue *queue = stream->free;
    if (!queue)
        return;
    uint32_t newest = queue->newest;
    int mask = stream->ring[X] - 1;
    int first = window.min[X] + stream->bias[X], last = window.max[X] + stream->bias[X];
    for (int y = window.min[Y]; y < window.max[Y]; y++) {
        uint16_t *row =
            stream->slot_at + ((y + stream->bias[Y]) & (stream->ring[Y] - 1)) * stream->ring[X];
        for (int x = first; x < last; x++) {
            if (!row[x & mask])
                continue;
            queue->slots[newest] = row[x & mask];
            newest = newest + 1 == queue->capacity ? 0 : newest + 1;
            row[x & mask] = 0;
        }
    }
    queue->newest = newest;
}

/* Two words of a byte a pixel become one of four bits a pixel. */
DN_INLINE uint32_t narrow(uint32_t left, uint32_t right)
{
    left = DN_BIG(left);
    right = DN_BIG(right);
    left = (left | left >> 4) & 0x00FF00FF;
    right = (right | right >> 4) & 0x00FF00FF;
    uint32_t row = (left | left >> 8) << 16 | (uint16_t)(right | right >> 8);
    return DN_BIG(row);
}

/* Unpacks a cell to a free slot, and returns that. The build has made sure that there is one. */
DN_HOT(map) static uint32_t load_cell(const DnStream *stream, uint32_t cell)
{
    DnSlotQueue *queue = stream->free;
    uint32_t slot = queue->slots[queue->oldest];
    queue->oldest = queue->oldest + 1 == queue->capacity ? 0 : queue->oldest + 1;

    uint32_t number = cell - stream->resident;
    const uint8_t *group =
        dn_link_follow(stream->parts, DN_BIG(stream->groups[number / DN_CELL_GROUP]));
    const void *stored = group + DN_BIG(stream->offsets[number]);
    DnCellBuffer buffer;
    const uint32_t *from =
        stream->codes ? dn_cell_unpack(stored, stream->codes, stream->patterns, &buffer) : stored;

    volatile uint32_t *to = (uint32_t *)(stream->vram + slot * DN_CHARACTER_UNIT);
    if (stream->codes && stream->cell_units == 1) {
        for (int row = 0; row < DN_CELL_SIDE; row++, from += 2)
            to[row] = narrow(from[0], from[1]);
        return slot;
    }
    for (uint32_t units = stream->cell_units; units; units--, to += UNIT_WORDS) {
#pragma GCC unroll 8
        for (int i = 0; i < UNIT_WORDS; i++)
            to[i] = *from++;
    }
    return slot;
}

/* Which block a place is in, and where in it. */
typedef struct Spot {
    unsigned block, cell;
} Spot;

DN_HOT(map)
static void fill_row(const DnStream *stream, const Column *column, const Column *end, int y,
                     Spot row)
{
    int ring_row = (y + stream->bias[Y]) & (stream->ring[Y] - 1);
    uint8_t *names = stream->names + (ring_row & (DN_PAGE_SIDE - 1)) * DN_PAGE_SIDE * 4 +
                     (ring_row & DN_PAGE_SIDE ? stream->ring[X] * DN_PAGE_SIDE * 4 : 0);
    const uint8_t *numbers = dn_link_follow(stream->parts, DN_BIG(stream->rows[row.block]));
    const uint16_t *cells = stream->blocks + row.cell * stream->block_side;
    const uint32_t flippable = stream->flippable;
    do {
        const uint8_t *number = numbers + column->block;
        uint16_t block = stream->number_bytes == 1 ? *number : DN_BIG(*(const uint16_t *)number);
        uint32_t code = DN_BIG(cells[block * stream->block_cells + column->cell]);
        uint32_t cell = code / 4, name = code << NAME_FLIP_SHIFT;
        if (DN_UNLIKELY(cell >= flippable)) {
            cell = code - 3 * flippable;
            name = 0;
        }
        name |= stream->palettes ? (uint32_t)stream->palettes[cell] << NAME_PALETTE_SHIFT
                                 : stream->palette_name;
        if (DN_LIKELY(cell < stream->resident)) {
            name |= stream->first_character + cell * stream->cell_units;
        } else {
            uint32_t slot = load_cell(stream, cell);
            stream->slot_at[ring_row * stream->ring[X] + column->ring] = slot;
            name |= slot;
        }
        *(volatile uint32_t *)(names + column->name) = DN_BIG(name);
    } while (++column < end);
}

/* Outside a layer that does not repeat, a cell is in the empty edge. */
DN_INLINE Spot spot_of(const DnStream *stream, int axis, int cell)
{
    int size = stream->size[axis];
    if (DN_UNLIKELY((unsigned)cell >= (unsigned)size)) {
        if (!stream->repeats[axis])
            return (Spot){ ((size - 1) * stream->per_block >> 16) + 1, 0 };
        while (cell >= size)
            cell -= size;
        while (cell < 0)
            cell += size;
    }
    unsigned block = cell * stream->per_block >> 16;
    return (Spot){ block, cell - block * stream->block_side };
}

DN_HOT(map) static void fill(const DnStream *stream, DnWindow window)
{
    for (int x = window.min[X]; x < window.max[X];) {
        Column columns[STRIP_COLUMNS], *end = columns;
        for (; x < window.max[X] && end < columns + STRIP_COLUMNS; x++) {
            Spot spot = spot_of(stream, X, x);
            int ring = (x + stream->bias[X]) & (stream->ring[X] - 1);
            int name = (ring & (DN_PAGE_SIDE - 1)) * 4 + (ring & DN_PAGE_SIDE ? DN_PAGE_BYTES : 0);
            *end++ = (Column){ spot.block * stream->number_bytes, spot.cell, name, ring };
        }
        for (int y = window.min[Y]; y < window.max[Y]; y++)
            fill_row(stream, columns, end, y, spot_of(stream, Y, y));
    }
}

/* Works on what is in `window` and not in `other`, which is as large and overlaps it. */
static void for_difference(const DnStream *stream, DnWindow window, const DnWindow *other,
                           WindowWork *work)
{
    for (int axis = Y; axis >= X; axis--) {
        DnWindow strip = window;
        if (window.min[axis] < other->min[axis])
            window.min[axis] = strip.max[axis] = other->min[axis];
        else
            window.max[axis] = strip.min[axis] = other->max[axis];
        if (strip.min[axis] < strip.max[axis])
            work(stream, strip);
    }
}

void dn_stream_fill(const DnStream *stream)
{
    if (stream->is_cut) {
        release(stream, stream->window);
        fill(stream, stream->wanted);
        return;
    }
    for_difference(stream, stream->window, &stream->wanted, release);
    for_difference(stream, stream->wanted, &stream->window, fill);
}
