#include "gfx/level/governor.h"

#define FIRST_ALLOWANCE_PER_FIELD 1700
#define LEAST_ALLOWANCE 200
#define MOST_ALLOWANCE 30000
/* Costs are only estimates, and a frame's times are known only afterwards. */
#define TARGET_LOAD DN_FIX(0.88)
#define LEAST_DETAIL DN_FIX(0.45)
/* While the CPUs are nearly out of time and the distance may not fall. */
#define STRAINED_DETAIL DN_FIX(0.25)
#define STRAINED_LOAD DN_FIX(1.06) /* Of the target. */
#define STRAINED_FRAMES 40
#define RECOVERY DN_FIX(1.02) /* Of detail, in each frame after that. */
#define DETAIL_BEFORE_DISTANCE DN_FIX(0.6)
#define VDP1_TARGET_LOAD DN_FIX(0.95)
#define FIRST_DISTANCE DN_FIX(22)
#define FIRST_DETAIL DN_FIX(0.6)
#define MOST_DETAIL DN_FIX(2.2)

/* Shares of the allowance or budget: below the first a view gains, and above the second it gives
 * way. */
#define ROOM_TO_GROW DN_FIX(0.86)
#define TIME_TO_YIELD DN_FIX(0.93)
/* Gouraud shading takes up to a quarter of a console's time: the load must leave room for it again.
 */
#define ROOM_TO_SHADE DN_FIX(0.76)
#define TOO_FULL_TO_SHADE DN_FIX(0.97)
#define SETTLING_FRAMES 2
#define MOST_EXCESS DN_FIX(0.2)

DnGovernor dn_governor_make(void)
{
    DnGovernor governor = { .frame = UINT32_MAX };
    for (int i = 0; i < DN_MAX_VIEWS; i++) {
        governor.detail[i] = FIRST_DETAIL;
        governor.distance[i] = FIRST_DISTANCE;
    }
    return governor;
}

static DnFixed load_on(uint32_t used, uint32_t budget, DnFixed target)
{
    return budget ? dn_fixed_div((int32_t)used, dn_fixed_mul((int32_t)budget, target)) : 0;
}

/* The fullest of the CPUs' time and the list, as a share of its target. */
static DnFixed load_of(const DnFrameStats *stats)
{
    uint32_t list_bytes = stats->dropped ? stats->list_capacity : stats->list_bytes;
    DnFixed load = load_on(stats->master_cycles, stats->cpu_budget, TARGET_LOAD);
    load = dn_max(load, load_on(stats->slave_cycles, stats->cpu_budget, TARGET_LOAD));
    return dn_max(load, load_on(list_bytes, stats->list_capacity, TARGET_LOAD));
}

static void learn(DnGovernor *governor, const DnFrameStats *built, const DnFrameStats *shown)
{
    int32_t spent = governor->spent[built->number % DN_FRAME_HISTORY];
    DnFixed load = load_of(built);
    governor->shown_spent = governor->spent[shown->number % DN_FRAME_HISTORY];
    governor->vdp1_load = load_on(shown->vdp1_cycles, shown->vdp1_budget, DN_FIXED_ONE);
    governor->strain = load > STRAINED_LOAD ? STRAINED_FRAMES : dn_max(governor->strain - 1, 0);
    if (spent == 0 || load == 0)
        return;
    /* Part of a frame's time is fixed, so for a light frame this errs on the safe side. */
    int32_t fits = dn_clamp(dn_fixed_div(spent, load), LEAST_ALLOWANCE, MOST_ALLOWANCE);
    if (load > DN_FIXED_ONE)
        /* One slow frame, such as one that loads something, must not empty the view. */
        governor->allowance = dn_clamp(fits, governor->allowance * 3 / 4, governor->allowance);
    else if (fits > governor->allowance)
        governor->allowance += (fits - governor->allowance) / 8 + 1;
}

int dn_governor_begin(DnGovernor *governor, uint32_t frame, int fields, const DnFrameStats *built,
                      const DnFrameStats *shown)
{
    if (governor->allowance == 0)
        governor->allowance = FIRST_ALLOWANCE_PER_FIELD * dn_min(fields, DN_30_FPS);
    if (frame != governor->frame) {
        /* Frames without the level spent nothing on it. */
        uint32_t gap = frame - governor->frame;
        for (uint32_t i = 0; i < gap && i < DN_FRAME_HISTORY; i++)
            governor->spent[(frame - i) % DN_FRAME_HISTORY] = 0;
        governor->frame = frame;
        governor->views_before = governor->views;
        governor->views = 0;
        learn(governor, built, shown);
    }
    return dn_min(governor->views++, DN_MAX_VIEWS - 1);
}

int32_t dn_governor_share(const DnGovernor *governor)
{
    return governor->allowance / dn_max(governor->views_before, governor->views);
}

DnFixed dn_governor_coarseness(const DnGovernor *governor, int view)
{
    return dn_max(dn_fixed_div(LEAST_DETAIL, governor->detail[view]), DN_FIXED_ONE);
}

DnFixed dn_governor_second_try(const DnGovernor *governor, const DnSpending *spending)
{
    /* Cost falls more slowly than detail does. */
    DnFixed part = dn_fixed_div(dn_governor_share(governor), spending->wanted);
    return part < DN_FIX(0.95) && spending->detail > 2 * LEAST_DETAIL
               ? dn_max(dn_fixed_mul(spending->detail, dn_fixed_mul(part, part)),
                        DETAIL_BEFORE_DISTANCE)
               : 0;
}

/* More faces than the last frame shown had, as when a doorway comes into view, will take longer. */
static DnFixed expected_vdp1_load(const DnGovernor *governor)
{
    int32_t before = governor->shown_spent,
            now = governor->spent[governor->frame % DN_FRAME_HISTORY];
    return now > before && before > 0
               ? dn_mul_div(governor->vdp1_load, 2 * before + dn_min(now, 3 * before), 3 * before)
               : governor->vdp1_load;
}

/* A change shows in the load only after the frames on their way have. */
static void choose_thrift(DnGovernor *governor, DnFixed vdp1_load)
{
    if (governor->settling > 0) {
        governor->settling--;
        return;
    }
    int change = vdp1_load > TOO_FULL_TO_SHADE ? 1 : vdp1_load < ROOM_TO_SHADE ? -1 : 0;
    DnThrift thrift = dn_clamp((int)governor->thrift + change, DN_THRIFT_NONE, DN_THRIFT_UTMOST);
    governor->settling = thrift != governor->thrift ? SETTLING_FRAMES : 0;
    governor->thrift = thrift;
}

void dn_governor_end(DnGovernor *governor, int view, const DnSpending *spending)
{
    governor->spent[governor->frame % DN_FRAME_HISTORY] += spending->spent;
    DnFixed use = dn_fixed_div(spending->wanted, dn_governor_share(governor));
    DnFixed vdp1_load = expected_vdp1_load(governor);
    if (view == 0)
        choose_thrift(governor, vdp1_load);
    use = dn_max(use, dn_fixed_div(vdp1_load, VDP1_TARGET_LOAD));
    /* What flat light saves is not for spending, or shading would never come back. */
    if (governor->thrift != DN_THRIFT_NONE)
        use = dn_max(use, TIME_TO_YIELD + DN_FIX(0.02));
    DnFixed detail = spending->detail, distance = spending->distance;
    if (use > TIME_TO_YIELD) {
        DnFixed excess = dn_min(use - TIME_TO_YIELD, MOST_EXCESS);
        if (detail <= DETAIL_BEFORE_DISTANCE)
            distance = dn_fixed_mul(dn_min(distance, spending->deepest), DN_FIXED_ONE - excess / 2);
        detail = dn_fixed_mul(detail, DN_FIX(0.97) - 2 * excess);
    } else if (use < ROOM_TO_GROW) {
        DnFixed room = dn_min(ROOM_TO_GROW - use, MOST_EXCESS);
        distance = dn_fixed_mul(distance, DN_FIX(1.005) + room / 2);
        if (!spending->limited_by_distance || spending->distance >= spending->most_distance)
            detail = dn_fixed_mul(detail, DN_FIX(1.005) + room / 4);
    }
    bool cornered = governor->strain > 0 && spending->distance <= spending->least_distance;
    DnFixed least =
        cornered ? STRAINED_DETAIL : dn_min(dn_fixed_mul(spending->detail, RECOVERY), LEAST_DETAIL);
    governor->detail[view] = dn_clamp(detail, least, MOST_DETAIL);
    governor->distance[view] =
        dn_clamp(distance, spending->least_distance, spending->most_distance);
}
