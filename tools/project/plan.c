#include "project/plan.h"

#include "base/bytes.h"
#include "format/memory_map.h"
#include "format/sound.h"
#include "format/vdp1.h"
#include "format/vdp2.h"
#include "project/share.h"

/* Brackets keep these apart from assets' names. */
#define ENGINE "(engine)"
#define LIST "(command list)"
#define KEPT "(kept for the game)"
#define TABLE "(asset table)"
#define PROGRAM "(program)"

/* The default frame arena, and a little for alignment. */
enum { ENGINE_ARENAS = 49 << 10 };

/* Slack is handed on in steps of 1 part in this, less one step so that scenes keep some room. */
enum { SLACK_MARGIN_PARTS = 32 };

static gboolean take_at(MemoryMap *map, DnMemory memory, guint32 start, guint32 size,
                        const char *owner, const char *file, GError **error)
{
    MemoryRequest request = { memory, size, 2, start, .end = start + size };
    guint32 address;
    return memory_take(map, request, owner, &address) ||
           memory_fail(map, memory, size, owner, file, error);
}

static gboolean take_ram(MemoryMap *map, DnMemory memory, guint32 size, const char *owner,
                         const char *file, GError **error)
{
    MemoryRequest request = { memory, size, DN_ASSET_ALIGNMENT, .end = memory_size(memory) };
    guint32 address;
    return memory_take(map, request, owner, &address) ||
           memory_fail(map, memory, size, owner, file, error);
}

static void take_engine_memory(MemoryMap *map, const Project *project)
{
    const struct {
        DnMemory memory;
        guint32 start, end;
    } ranges[] = {
        { DN_MEMORY_HIGH, 0,
          DN_PROGRAM_ADDRESS - DN_HIGH_RAM_START + DN_HIGH_RAM_END - DN_HIGH_ARENA_END +
              ENGINE_ARENAS + DN_LOADER_BUFFER_SIZE + project->scenes->len * sizeof(DnBundle) },
        { DN_MEMORY_VDP2, DN_VDP2_VRAM_RESERVED, DN_VDP2_VRAM_BYTES },
        { DN_MEMORY_COLOUR, DN_CRAM_RESERVED * 2, DN_CRAM_COLOURS * 2 },
        { DN_MEMORY_SOUND, 0, DN_SOUND_RAM_ASSETS },
        { DN_MEMORY_SOUND, DN_SOUND_RAM_WORK, DN_SOUND_RAM_SIZE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(ranges); i++)
        take_at(map, ranges[i].memory, ranges[i].start,
                round_up(ranges[i].end - ranges[i].start, 32), ENGINE, "", NULL);
}

static gboolean take_game_memory(MemoryMap *map, const Project *project, guint quads,
                                 GError **error)
{
    const Options *options = project->options;
    const char *file = project->file;
    guint32 list_size = DN_LIST_SIZE(quads);
    memory_release(map, LIST);
    memory_release(map, KEPT);
    return take_ram(map, DN_MEMORY_HIGH, list_size, LIST, file, error) &&
           take_at(map, DN_MEMORY_VDP1, 0, list_size, LIST, file, error) &&
           take_at(map, DN_MEMORY_VDP1, list_size, option_int(options, "keep-vdp1"), KEPT, file,
                   error) &&
           take_ram(map, DN_MEMORY_HIGH, option_int(options, "keep-high"), KEPT, file, error) &&
           take_ram(map, DN_MEMORY_LOW, option_int(options, "keep-low"), KEPT, file, error);
}

static gboolean take_program(MemoryMap *map, ProgramSize program, const char *file, GError **error)
{
    return take_ram(map, DN_MEMORY_HIGH, program.high, PROGRAM, file, error) &&
           take_ram(map, DN_MEMORY_LOW, program.low, PROGRAM, file, error);
}

static guint memories_of_scenes(const Project *project)
{
    guint memories = 0;
    for (guint i = 1; i < project->scenes->len; i++) {
        const GPtrArray *assets = ((ProjectScene *)project->scenes->pdata[i])->assets;
        for (guint j = 0; j < assets->len; j++)
            memories |= asset_memories(assets->pdata[j]);
    }
    return memories;
}

static void planned_scene_free(void *pointer)
{
    PlannedScene *planned = pointer;
    g_ptr_array_unref(planned->outputs);
    memory_map_free(planned->map);
    g_free(planned);
}

/* Takes `map`. */
static PlannedScene *add_scene(Plan *plan, MemoryMap *map)
{
    PlannedScene *planned = g_new0(PlannedScene, 1);
    planned->scene = plan->project->scenes->pdata[plan->scenes->len];
    planned->map = map;
    planned->outputs = g_ptr_array_new_with_free_func((GDestroyNotify)asset_output_free);
    g_ptr_array_set_size(planned->outputs, (int)planned->scene->assets->len);
    g_ptr_array_add(plan->scenes, planned);
    return planned;
}

static gboolean plan_scene(const Plan *plan, PlannedScene *planned, Sharing sharing, GError **error)
{
    const Project *project = plan->project;
    gboolean always = planned == plan->scenes->pdata[0];
    sharing.scene = planned->scene;
    sharing.later_memories = always ? memories_of_scenes(project) : 0;
    /* [always] assets must stay clear of every scene's list. */
    guint list_quads =
        always ? project_most_quads(project) : project_quads(project, planned->scene);
    return take_game_memory(planned->map, project, list_quads, error) &&
           take_ram(planned->map, DN_MEMORY_HIGH,
                    planned->scene->assets->len * sizeof(DnAssetEntry), TABLE, project->file,
                    error) &&
           share_out(&sharing, planned, error);
}

static Plan *plan_scenes(const Project *project, Sharing sharing, GError **error)
{
    g_autoptr(Plan) plan = g_new(Plan, 1);
    plan->project = project;
    plan->scenes = g_ptr_array_new_with_free_func(planned_scene_free);
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    sharing.tracks = tracks;

    PlannedScene *always = add_scene(plan, memory_map_new());
    take_engine_memory(always->map, project);
    if (!plan_scene(plan, always, sharing, error))
        return NULL;
    memset(sharing.extra, 0, sizeof sharing.extra);
    while (plan->scenes->len < project->scenes->len) {
        if (!plan_scene(plan, add_scene(plan, memory_map_copy(always->map)), sharing, error))
            return NULL;
    }
    return g_steal_pointer(&plan);
}

/* Where [always] assets gave way, gives them most of what no scene used. TRUE if that is any. */
static gboolean offer_slack(const Plan *plan, Sharing *sharing)
{
    const PlannedScene *always = plan->scenes->pdata[0];
    gboolean any = FALSE;
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        guint32 slack = memory_size(memory);
        for (guint i = 0; i < plan->scenes->len; i++)
            slack = MIN(slack,
                        memory_largest_gap(((PlannedScene *)plan->scenes->pdata[i])->map, memory));
        slack -= MIN(slack, sharing->withheld[memory]);
        guint32 margin = memory_size(memory) / SLACK_MARGIN_PARTS;
        if (always->pressed >> memory & 1 && slack > 2 * margin) {
            sharing->extra[memory] = slack / margin * margin - margin;
            any = TRUE;
        }
    }
    return any;
}

Plan *plan_make(const Project *project, ProgramSize program, AssetCache *cache, GError **error)
{
    Sharing sharing = {
        .withheld = { [DN_MEMORY_HIGH] = program.high, [DN_MEMORY_LOW] = program.low },
        .cache = cache,
    };
    g_autoptr(Plan) plan = plan_scenes(project, sharing, error);
    Plan *roomier =
        plan && offer_slack(plan, &sharing) ? plan_scenes(project, sharing, NULL) : NULL;
    return roomier ? roomier : g_steal_pointer(&plan);
}

void plan_free(Plan *plan)
{
    if (plan)
        g_ptr_array_unref(plan->scenes);
    g_free(plan);
}

gboolean plan_add_program(Plan *plan, ProgramSize program, GError **error)
{
    for (guint i = 0; i < plan->scenes->len; i++) {
        const PlannedScene *planned = plan->scenes->pdata[i];
        if (!take_program(planned->map, program, plan->project->file, error))
            return FALSE;
    }
    return TRUE;
}

guint32 plan_vdp1_free_end(const PlannedScene *scene)
{
    const GArray *blocks = scene->map->blocks[DN_MEMORY_VDP1];
    for (guint i = 0; i < blocks->len; i++) {
        const MemoryBlock *block = &g_array_index(blocks, MemoryBlock, i);
        if (!g_str_equal(block->owner, LIST) && !g_str_equal(block->owner, KEPT))
            return block->start;
    }
    return DN_VDP1_VRAM_SIZE;
}

static int compare_ids(const void *a, const void *b)
{
    return (int)((const PlannedItem *)a)->asset->id - (int)((const PlannedItem *)b)->asset->id;
}

GArray *plan_items(const Plan *plan, AssetItemType type)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(PlannedItem));
    for (guint s = 0; s < plan->scenes->len; s++) {
        const PlannedScene *planned = plan->scenes->pdata[s];
        for (guint a = 0; a < planned->outputs->len; a++) {
            const GArray *items = ((AssetOutput *)planned->outputs->pdata[a])->items;
            for (guint i = 0; i < items->len; i++) {
                PlannedItem entry = { planned->scene->assets->pdata[a],
                                      &g_array_index(items, AssetItem, i) };
                if (entry.item->type == type)
                    g_array_append_val(found, entry);
            }
        }
    }
    g_array_sort(found, compare_ids);
    return found;
}
