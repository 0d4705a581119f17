/* Colour cycling. */
#include "gfx/palette/effects.h"

#include <string.h>

/* A colour can be in each of a layer's palettes. */
enum { MAX_MEMBERS = 1024, DEFAULT_SPEED = DN_FIX(8) };

/* An entry that cycles, and which of the cycle's colours is its own. */
typedef struct Member {
    uint16_t entry, place;
} Member;

typedef struct Cycle {
    DnCycleDesc desc; /* `colours` only says whether there are any. */
    uint16_t colours[DN_PALETTE_CYCLE_COLOURS];
    DnFixed position; /* Steps, within one lap. */
    int32_t shown;    /* In DN_MIX_STEPS of a step. */
    uint16_t member_count;
} Cycle;

/* Both are packed, and in the same order. */
static Cycle cycles[DN_PALETTE_CYCLES];
static Member members[MAX_MEMBERS];
static int cycle_count, member_count;

static int place_of(const Cycle *cycle, int index, uint16_t colour)
{
    if (!cycle->desc.colours)
        return index;
    for (int place = 0; place < cycle->desc.count; place++) {
        if (((cycle->colours[place] ^ colour) & DN_COLOUR_MASK) == 0)
            return place;
    }
    return -1;
}

DnResult dn_palette_cycle(const DnCycleDesc *desc)
{
    int count = desc->colours ? desc->count : desc->palette.count;
    if (!dn_palette_is_valid(desc->palette) || count < 2 ||
        (desc->colours && count > DN_PALETTE_CYCLE_COLOURS))
        return DN_ERR_ARGUMENT;
    if (cycle_count == DN_PALETTE_CYCLES)
        return DN_ERR_FULL;
    Cycle *cycle = &cycles[cycle_count];
    *cycle = (Cycle){ .desc = *desc };
    cycle->desc.count = count;
    cycle->desc.speed = desc->speed ? desc->speed : DEFAULT_SPEED;
    if (desc->colours)
        memcpy(cycle->colours, desc->colours, count * sizeof *desc->colours);

    const uint16_t *own = dn_palette_own(desc->palette);
    for (int i = 0; i < desc->palette.count; i++) {
        int place = place_of(cycle, i, own[i]);
        if (place < 0)
            continue;
        if (member_count + cycle->member_count == MAX_MEMBERS)
            return DN_ERR_FULL;
        members[member_count + cycle->member_count++] = (Member){ desc->palette.first + i, place };
    }
    if (!cycle->member_count)
        return DN_ERR_NOT_FOUND;
    member_count += cycle->member_count;
    cycle_count++;
    return DN_OK;
}

static int lap_of(const Cycle *cycle)
{
    return cycle->desc.bounces ? 2 * (cycle->desc.count - 1) : cycle->desc.count;
}

/* `step` is below two laps. */
static uint16_t colour_at(const Cycle *cycle, int step)
{
    int lap = lap_of(cycle);
    step -= step >= lap ? lap : 0;
    step = step < cycle->desc.count ? step : lap - step;
    return cycle->desc.colours
               ? cycle->colours[step]
               : *dn_palette_own((DnPalette){ cycle->desc.palette.first + step, 1 });
}

static void step_cycle(Cycle *cycle, const Member *member, DnFixed seconds)
{
    DnFixed lap = dn_fixed_from_int(lap_of(cycle));
    cycle->position += dn_fixed_mul(cycle->desc.speed, seconds);
    if (cycle->position < 0 || cycle->position >= lap)
        cycle->position = (cycle->position % lap + lap) % lap;

    int32_t shown = cycle->position / (DN_FIXED_ONE / DN_MIX_STEPS);
    shown -= cycle->desc.smooth ? 0 : shown % DN_MIX_STEPS;
    if (shown == cycle->shown)
        return;
    cycle->shown = shown;
    int step = shown / DN_MIX_STEPS, weight = shown % DN_MIX_STEPS;
    for (const Member *end = member + cycle->member_count; member < end; member++) {
        uint16_t colour = colour_at(cycle, member->place + step);
        if (weight)
            colour = dn_colour_mix(colour, colour_at(cycle, member->place + step + 1), weight);
        dn_palette_move(member->entry, colour);
    }
}

void dn_cycles_step(DnFixed seconds)
{
    const Member *member = members;
    for (Cycle *cycle = cycles; cycle < cycles + cycle_count; member += cycle++->member_count)
        step_cycle(cycle, member, seconds);
}

void dn_cycles_stop(DnPalette palette)
{
    const Member *member = members;
    int kept = 0;
    member_count = 0;
    for (int i = 0; i < cycle_count; i++) {
        bool stops = dn_palettes_overlap(cycles[i].desc.palette, palette);
        for (const Member *end = member + cycles[i].member_count; member < end; member++) {
            if (stops)
                dn_palette_move(member->entry, *dn_palette_own((DnPalette){ member->entry, 1 }));
            else
                members[member_count++] = *member;
        }
        if (!stops)
            cycles[kept++] = cycles[i];
    }
    cycle_count = kept;
}
