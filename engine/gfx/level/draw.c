/* One view of a level: walks the tree, keeps within the governor's allowance, and submits the work.
 */
#include "gfx/level/level.h"

#include "format/vdp2.h"
#include "gfx/level/loops.h"
#include "gfx/level/visibility.h"
#include "saturn/vdp1.h"

#include <dn/arena.h>
#include <dn/backdrop.h>
#include <string.h>

#define CLEAR_SHARE DN_FIX(0.8) /* Of the distance, before the fading band. */
#define FULL_CARE_DETAIL DN_FIX(0.6)
#define ROOMY_VDP1_LOAD DN_FIX(0.8)

enum {
    /* Of the frame arena: its slots too, and as much again to leave for meshes. */
    BYTES_PER_ITEM = 96,
    FARTHEST_EYE = 100000, /* Units from the origin; beyond it the walk's sums would wrap. */
    FARTHEST_VIEW = 110000,
    LAYERED_ITEMS = 24, /* The nearest, whose moving things are large enough to be worth layers. */
    BATCH_ITEMS = 12,
    DISTANCE_STEPS = 32,
    CLUSTER_COST = 12, /* In faces. */
    NOMINAL_SIGHT_FACES = 600,
    NOMINAL_WARP = 5,
    LEAST_WARP = 3,
    MOST_WARP = 20,
    SUSPECT_AREA_PER_WARP = 250,
    CLIPPED_EDGE =
        128, /* VDP1 pays for the pixels of a line that come before it reaches the screen. */
    SLIVER_THICKNESS = 3, /* Pixels. */
    FISHEYE_EDGE = 64,    /* Pixels: a longer edge would show that it is straight. */
};

/* About the time that an item takes, in faces that are drawn whole. */
static int32_t item_cost(const DnLevelItem *item)
{
    int32_t faces = item->cluster->face_count;
    return CLUSTER_COST + (item->flags & DN_ITEM_CHECKED ? 2 * faces : faces);
}

static int32_t cost_within(const DnLevelPass *pass, int32_t far)
{
    int32_t cost = 0;
    for (int i = 0; i < pass->item_count; i++)
        if (pass->items[i].nearest <= far)
            cost += item_cost(&pass->items[i]);
    return cost;
}

/* The farthest view z, of those from `least` to `far`, within which the items cost `share`. */
static int32_t affordable_distance(const DnLevelPass *pass, int32_t least, int32_t far,
                                   int32_t share)
{
    int32_t step = dn_min(far, pass->deepest) / DISTANCE_STEPS + 1, per_step = DN_FIXED_MAX / step;
    int32_t costs[DISTANCE_STEPS] = { 0 };
    for (int i = 0; i < pass->item_count; i++) {
        const DnLevelItem *item = &pass->items[i];
        costs[((int64_t)dn_max(item->nearest, 0) * per_step * 2) >> 32] += item_cost(item);
    }
    int steps = 0;
    while (steps < DISTANCE_STEPS && (share -= costs[steps]) >= 0)
        steps++;
    return dn_clamp(steps * step, least, far);
}

/* NULL where everything is visible. The eye stays in one set for many frames. */
static const uint8_t *find_visible(DnLevel *level, int view_number, DnVec3 eye)
{
    if (level->settings.see_all || !level->header->visibility || !level->visible)
        return NULL;
    const DnVisibilityTree *tree = dn_level_follow(level, level->header->visibility);
    uint16_t set = dn_visibility_find(tree, eye);
    if (set == DN_VISIBILITY_EVERYTHING)
        return NULL;
    uint8_t *visible = level->visible + view_number * level->header->leaf_count;
    if (set != level->visible_sets[view_number])
        dn_visibility_unpack(tree, set, visible);
    level->visible_sets[view_number] = set;
    return visible;
}

/* NULL if the frame arena is full, or the level is out of sight. */
static DnLevelPass *begin_pass(const DnLevel *level, DnView *view)
{
    const DnLevelHeader *header = level->header;
    DnArena *arena = dn_arena_frame();
    DnLevelPass *pass = dn_arena_alloc(arena, sizeof *pass);
    uint16_t *marks = dn_arena_alloc(arena, header->node_count * sizeof *marks);
    int capacity = dn_min(header->leaf_count, (int32_t)dn_arena_available(arena) / BYTES_PER_ITEM);
    DnLevelItem *items = dn_arena_alloc(arena, (size_t)(capacity + 1) * sizeof *items);
    int slots = 2 * capacity + (DN_NEAR_LAYERS - 1) * LAYERED_ITEMS + 1;
    DnChain *runs = dn_arena_alloc(arena, slots * (sizeof(DnChain) + sizeof(DnSortGroup *)));
    if (!pass || !marks || !items || !runs)
        return NULL;
    dn_level_to_units(level, view->camera.position, pass->eye);
    for (int axis = 0; axis < 3; axis++)
        if (dn_abs(pass->eye[axis]) > FARTHEST_EYE)
            return NULL;

    DnVec3 origin = { header->origin[0], header->origin[1], header->origin[2] };
    dn_projector_for_world(&pass->projector, view, origin, header->unit_log2);
    pass->level = level;
    pass->view = view;
    pass->textures = dn_level_follow(level, header->textures);
    pass->far_banks = dn_level_follow(level, header->far_banks);
    pass->shade_tables = header->shade_tables;
    pass->far_colours = header->far_colours;
    pass->mode = view->mode | DN_MODE_NO_END_CODES;
    pass->unclipped_mode = view->camera.fisheye ? 0 : DN_MODE_NO_PRECLIP;
    pass->half_screen = dn_pack_point(view->half_width + 1, view->half_height + 1);
    pass->longest_edge = view->camera.fisheye ? FISHEYE_EDGE : DN_GUARD_BAND;
    bool flat = level->settings.flat_light || level->governor.thrift >= DN_THRIFT_FLAT_LIGHT;
    bool is_utmost = level->governor.thrift == DN_THRIFT_UTMOST;
    pass->mipmap_scale = is_utmost ? DN_MIPMAP_SCALE / 2 : DN_MIPMAP_SCALE;
    pass->sliver_thickness = is_utmost ? SLIVER_THICKNESS : 0;
    pass->face_modes = DN_MODE_OPAQUE | DN_MODE_CHECKERBOARD | (flat ? 0 : DN_MODE_GOURAUD);
    pass->runs = runs;
    pass->marks = marks;
    pass->items = items;
    pass->item_capacity = capacity;
    pass->lamp_count = 0;
    if (!level->settings.flat_light && !is_utmost)
        dn_level_prepare_lamps(pass);
    return pass;
}

static void draw_backdrops(const DnFrame *frame, const DnLevel *level, const DnView *view)
{
    if (level->header->sky)
        dn_sky_draw(view, dn_level_follow(level, level->header->sky));
    if (level->header->floor)
        dn_floor_draw(frame, view, dn_level_follow(level, level->header->floor));
}

/* Everything between a view's camera and its list of clusters. */
typedef struct Survey {
    DnLevel *level;
    DnLevelPass *pass;
    int view_number;
    bool spares_cpus;
    DnSpending spending;
    int32_t far; /* The view z that it settled on. */
    int slot_count;
    const DnLevelCluster *uncached;
    DnLevelStats stats;
    DnEarlyWork work;
} Survey;

/* Gives each item its slots, and the pass its fading band and its limits. */
static void lay_out(Survey *survey)
{
    DnLevelPass *pass = survey->pass;
    int32_t far = survey->far;
    DnFixed detail = survey->spending.detail;
    pass->warp_limit = dn_clamp(dn_fixed_div(NOMINAL_WARP, detail), LEAST_WARP, MOST_WARP);
    pass->sight_allowance = dn_fixed_mul(dn_fixed_mul(NOMINAL_SIGHT_FACES, detail), detail);
    DnFixed care = dn_min(dn_fixed_div(detail, FULL_CARE_DETAIL), DN_FIXED_ONE);
    pass->careful_depth = dn_fixed_mul(dn_fixed_mul(far, care), care);
    /* Cutting quads at the screen's edge spends the CPUs' time to save VDP1's. */
    pass->longest_clipped_edge =
        dn_min(pass->longest_edge, survey->spares_cpus ? 2 * CLIPPED_EDGE : CLIPPED_EDGE);
    pass->suspect_area = SUSPECT_AREA_PER_WARP * pass->warp_limit;
    pass->band_start = 2 * dn_fixed_mul(far, CLEAR_SHARE) / DN_UNITS_PER_DEPTH;
    pass->band_end = 2 * far / DN_UNITS_PER_DEPTH + 1;
    pass->band_scale = dn_fixed_div(DN_PIXEL_BLEND_STEPS, pass->band_end - pass->band_start);

    survey->uncached = NULL;
    int slots = 0, clusters = 0, faces = 0;
    for (int i = 0; i <= pass->item_count; i++) {
        DnLevelItem *item = &pass->items[i];
        bool drawn = i < pass->item_count && item->nearest <= far;
        item->slot = (uint16_t)slots;
        item->layer_count = !drawn ? 0 : i < LAYERED_ITEMS ? DN_NEAR_LAYERS : 1;
        item->claimed = !drawn;
        item->drawn = -1;
        item->layers = NULL;
        if (!drawn)
            continue;
        if (pass->lamp_count > 0 && dn_level_lamps_reach(pass, item->node))
            item->flags |= DN_ITEM_LIT;
        slots += 1 + item->layer_count;
        if (item->cluster->data & DN_LINK_IN_LOW_RAM && !survey->uncached)
            survey->uncached = item->cluster;
        clusters++;
        faces += item->cluster->face_count;
    }
    survey->slot_count = ++slots;
    /* Each slot's group follows the runs. */
    memset(pass->runs, 0, slots * (sizeof(DnChain) + sizeof(DnSortGroup *)));
    survey->stats.clusters = clusters;
    survey->stats.faces = faces;
}

static void survey_level(void *data)
{
    Survey *survey = data;
    DnLevel *level = survey->level;
    DnLevelPass *pass = survey->pass;
    DnSpending *spending = &survey->spending;
    int unit_log2 = level->header->unit_log2;
    int32_t far = spending->distance >> unit_log2;

    for (int i = 0; i < DN_MAX_VIEWS && survey->view_number == 0; i++)
        if (level->uncached[i] >= 0)
            dn_level_cache_cluster(level, level->uncached[i]);
    const uint8_t *visible = find_visible(level, survey->view_number, pass->view->camera.position);
    for (int tries = level->settings.detail > 0 ? 1 : 2; tries > 0; tries--) {
        spending->limited_by_distance = dn_level_walk(pass, visible, far, spending->detail);
        spending->spent = spending->wanted = cost_within(pass, far);
        DnFixed lower = tries > 1 ? dn_governor_second_try(&level->governor, spending) : 0;
        if (!lower)
            break;
        spending->detail = lower;
    }
    int32_t share = dn_governor_share(&level->governor);
    if (spending->wanted > share && far > spending->least_distance >> unit_log2) {
        far = affordable_distance(pass, spending->least_distance >> unit_log2, far, share);
        spending->spent = cost_within(pass, far);
    }
    spending->distance = far << unit_log2;
    spending->deepest = dn_fixed_div(dn_min(pass->deepest, far) << unit_log2, CLEAR_SHARE);
    survey->far = far;
    lay_out(survey);
}

static void begin_drawing(DnWorker *worker, const void *data)
{
    const DnLevelPass *pass = ((const Survey *)data)->pass;
    dn_level_draw_batch(
        worker, &(DnLevelBatch){ pass, pass->items, pass->items + pass->item_count - 1, true });
}

/* The frame arena is full: nothing must wait for these items. */
static void give_up(DnLevelItem *item, const DnLevelItem *last)
{
    for (; item <= last; item++)
        if (dn_try_lock(&item->claimed))
            item->drawn = 0;
}

static void submit(const Survey *survey)
{
    DnLevelPass *pass = survey->pass;
    dn_work_slots(pass->view, pass->runs, (DnSortGroup **)(pass->runs + survey->slot_count),
                  survey->slot_count, dn_level_place, pass);
    int32_t unit = 1 << survey->level->header->unit_log2;
    for (int first = 0; first < pass->item_count; first += BATCH_ITEMS) {
        DnLevelItem *last = &pass->items[dn_min(first + BATCH_ITEMS, pass->item_count) - 1];
        DnLevelBatch *batch = dn_work_alloc(sizeof *batch);
        if (batch)
            *batch = (DnLevelBatch){ .pass = pass, .first = &pass->items[first], .last = last };
        if (!batch || !dn_work_run(pass->view, dn_level_draw_batch, batch,
                                   dn_max(batch->first->nearest, 0) * unit, true))
            give_up(&pass->items[first], last);
    }
    if (survey->level->settings.style == DN_LEVEL_OVERDRAW)
        dn_work_run(pass->view, dn_level_draw_overdraw_ground, pass, 0, false);
}

/* On the master, once the game has submitted its own work. */
static void finish_survey(void *data)
{
    Survey *survey = data;
    DnLevel *level = survey->level;
    dn_governor_end(&level->governor, survey->view_number, &survey->spending);

    submit(survey);
    /* Those of views that this frame lacks are forgotten. */
    for (int i = survey->view_number; i < DN_MAX_VIEWS; i++)
        level->uncached[i] = -1;
    if (survey->uncached && level->header->cache)
        level->uncached[survey->view_number] = (int16_t)(survey->uncached - level->clusters);

    level->stats = survey->stats;
    level->stats.distance = survey->spending.distance;
    level->stats.detail = survey->spending.detail;
    level->stats.clear = dn_fixed_mul(survey->spending.distance, CLEAR_SHARE);
}

/* What the governor lets a view try for. */
static DnSpending plan_spending(const DnLevel *level, const DnView *view, int view_number)
{
    int unit_log2 = level->header->unit_log2;
    DnFixed most = dn_min(view->camera.far >> unit_log2, FARTHEST_VIEW) << unit_log2;
    DnFixed least = dn_clamp(level->settings.least_distance, 0, most);
    return (DnSpending){
        .detail = level->settings.detail > 0
                      ? dn_clamp(level->settings.detail, DN_FIX(0.1), DN_FIX(16))
                      : level->governor.detail[view_number],
        .distance = dn_clamp(level->governor.distance[view_number], least, most),
        .least_distance = least,
        .most_distance = most,
    };
}

DnView *dn_level_draw(DnFrame *frame, DnLevel *level, const DnCamera *camera)
{
    if (level->edition != dn_assets_edition())
        dn_level_refresh(level);
    DnGovernor *governor = &level->governor;
    DnFrameStats built = dn_frame_stats_early(), shown = dn_frame_stats(0);
    bool paced = !level->settings.emulator_pace && !dn_vdp1_pays_for_texels();
    if (paced)
        shown.vdp1_cycles =
            (uint32_t)dn_fixed_mul((int32_t)shown.vdp1_cycles, dn_pace_update(&level->pace));
    int view_number = dn_governor_begin(
        governor, dn_frame_number(frame),
        dn_fixed_round(dn_frame_seconds(frame) * dn_fields_per_second()), &built, &shown);
    level->stats = (DnLevelStats){ 0 };

    DnView *view = dn_view_begin(frame, camera);
    DnSpending spending = plan_spending(level, view, view_number);
    Survey *survey = dn_arena_alloc(dn_arena_frame(), sizeof *survey);
    DnLevelPass *pass = survey ? begin_pass(level, view) : NULL;
    if (pass) {
        pass->pace = paced ? &level->pace : NULL;
        pass->is_inspected =
            paced || pass->sliver_thickness || level->settings.style != DN_LEVEL_NORMAL;
        view->camera.far = spending.distance;
        if (level->settings.detail <= 0)
            view->coarseness = dn_governor_coarseness(governor, view_number);
        survey->level = level;
        survey->pass = pass;
        survey->view_number = view_number;
        survey->spending = spending;
        survey->spares_cpus = governor->strain > 0 && governor->vdp1_load < ROOMY_VDP1_LOAD;
        survey->work = (DnEarlyWork){ view, survey, survey_level, begin_drawing, finish_survey };
        dn_work_early(&survey->work);
    }
    draw_backdrops(frame, level, view);
    return view;
}

DnLevelStats dn_level_stats(const DnLevel *level)
{
    dn_work_catch_up();
    return level->stats;
}
