#include "gfx/level/governor.h"

#define FIRST_ALLOWANCE 1000
#define LEAST_ALLOWANCE 200
#define MOST_ALLOWANCE 30000
/* Costs are only estimates, and a frame's times are known two frames late. */
#define TARGET_LOAD DN_FIX(0.84)
#define LEAST_DETAIL DN_FIX(0.45)
#define MOST_DETAIL DN_FIX(2.5)

/* Shares of the allowance: below the first a view gains, and above the second it gives way. */
#define ROOM_TO_GROW DN_FIX(0.86)
#define TIME_TO_YIELD DN_FIX(0.94)

DnGovernor dn_governor_make(void)
{
    DnGovernor governor = { .allowance = FIRST_ALLOWANCE, .frame = UINT32_MAX };
    for (int i = 0; i < DN_MAX_VIEWS; i++) {
        governor.detail[i] = DN_FIXED_ONE;
        governor.distance[i] = DN_FIXED_MAX;
    }
    return governor;
}

static DnFixed share_of(uint32_t used, uint32_t budget)
{
    return budget ? dn_fixed_div((int32_t)used, (int32_t)budget) : 0;
}

/* The fullest of the CPUs' time, VDP1's time and the list. */
static DnFixed load_of(const DnFrameStats *stats)
{
    DnFixed cpus =
        share_of((uint32_t)dn_max((int32_t)stats->master_cycles, (int32_t)stats->slave_cycles),
                 stats->cpu_budget);
    DnFixed list =
        stats->dropped ? DN_FIXED_ONE : share_of(stats->list_bytes, stats->list_capacity);
    return dn_max(dn_max(cpus, list), share_of(stats->vdp1_cycles, stats->vdp1_budget));
}

static void learn(DnGovernor *governor, const DnFrameStats *shown)
{
    int32_t spent = governor->spent[shown->number % DN_FRAME_HISTORY];
    DnFixed load = load_of(shown);
    if (spent == 0 || load == 0)
        return;
    /* Part of a frame's time is fixed, so this is too little for a light frame and never too much.
     */
    int32_t fits = dn_clamp(dn_mul_div(spent, TARGET_LOAD, load), LEAST_ALLOWANCE, MOST_ALLOWANCE);
    if (load > TARGET_LOAD) {
        /* One slow frame, such as one that loads something, must not empty the view. */
        governor->allowance = dn_clamp(fits, governor->allowance * 3 / 4, governor->allowance);
        governor->settled = true;
    } else if (fits > governor->allowance) {
        governor->allowance += (fits - governor->allowance) / (governor->settled ? 32 : 4) + 1;
    }
}

int dn_governor_begin(DnGovernor *governor, uint32_t frame, const DnFrameStats *shown)
{
    if (frame != governor->frame) {
        /* Frames without the level spent nothing on it. */
        uint32_t gap = frame - governor->frame;
        for (uint32_t i = 0; i < gap && i < DN_FRAME_HISTORY; i++)
            governor->spent[(frame - i) % DN_FRAME_HISTORY] = 0;
        governor->frame = frame;
        governor->views_before = governor->views;
        governor->views = 0;
        learn(governor, shown);
    }
    return dn_min(governor->views++, DN_MAX_VIEWS - 1);
}

int32_t dn_governor_share(const DnGovernor *governor)
{
    return governor->allowance / dn_max(governor->views_before, governor->views);
}

static DnFixed scaled(DnFixed value, DnFixed factor, DnFixed least, DnFixed most)
{
    return dn_clamp(dn_fixed_mul(value, factor), least, most);
}

void dn_governor_end(DnGovernor *governor, int view, const DnSpending *spending)
{
    governor->spent[governor->frame % DN_FRAME_HISTORY] += spending->spent;
    DnFixed use = dn_fixed_div(spending->wanted, dn_governor_share(governor));
    DnFixed *detail = &governor->detail[view];
    DnFixed distance_factor = DN_FIXED_ONE, detail_factor = DN_FIXED_ONE;
    if (use > TIME_TO_YIELD) {
        detail_factor = use > DN_FIXED_ONE ? DN_FIX(0.85) : DN_FIX(0.95);
        if (*detail <= DN_FIXED_ONE)
            distance_factor = DN_FIX(0.985);
    } else if (use < ROOM_TO_GROW) {
        distance_factor = use < DN_FIXED_HALF || !governor->settled ? DN_FIX(1.08) : DN_FIX(1.015);
        if (!spending->limited_by_distance || spending->distance >= spending->most_distance)
            detail_factor = DN_FIX(1.03);
    }
    *detail = scaled(*detail, detail_factor, LEAST_DETAIL, MOST_DETAIL);
    governor->distance[view] = scaled(spending->distance, distance_factor, spending->least_distance,
                                      spending->most_distance);
}
