/* Draws clusters: writes commands for their visible faces, in the order that they come with. */
#pragma GCC optimize("no-ivopts")

#include "gfx/level/cluster.h"

enum {
    TEXTURED_MODES = DN_MODE_TABLE_16 | DN_MODE_FAST_SHRINK,
    REVERSIBLE_AREA = 800, /* Smaller quads gain VDP1 less than they cost to look at. */
};

_Static_assert((int)DN_LEVEL_CLUSTER_VERTICES <= DN_PART_MAX_VERTICES, "they must fit the worker");

/* Writes commands into the job's room, and moves it on. */
DN_INLINE void write_faces(DnClusterJob *job, const int16_t *list, int count)
{
    extern void dn_level_face_loop(void);
    register void (*r0)(void) DN_IN_REGISTER("r0") = dn_level_face_loop;
    register DnClusterJob *r4 DN_IN_REGISTER("r4") = job;
    register const int16_t *r5 DN_IN_REGISTER("r5") = list;
    register int r6 DN_IN_REGISTER("r6") = count;
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r4), "+r"(r5), "+r"(r6)
                     :
                     : "r1", "r2", "r3", "r7", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "pr",
                       "t", "memory");
}

DN_INLINE uint32_t swap_halves(uint32_t word)
{
    return word << 16 | word >> 16;
}

/* Mirrors the corners and the texture, so that the picture is the same. */
static void reverse(DnCommandWords *command)
{
    uint32_t a = command->corners[0], c = command->corners[2];
    command->corners[0] = command->corners[1];
    command->corners[1] = a;
    command->corners[2] = command->corners[3];
    command->corners[3] = c;
    if (command->control_link >> 16 != DN_CMD_POLYGON)
        command->control_link ^= DN_CMD_FLIP_X << 16;
    if (command->mode_colour >> 16 & DN_MODE_GOURAUD) {
        uint32_t *pairs = (uint32_t *)dn_list_command(command->gouraud);
        pairs[0] = swap_halves(pairs[0]);
        pairs[1] = swap_halves(pairs[1]);
    }
}

/* With the light of lamps. */
static __attribute__((noinline)) void write_fully(DnClusterJob *job, const int16_t *list, int count)
{
    DnGouraud *tables = job->room.tables;
    write_faces(job, list, count);
    if (job->item->flags & DN_ITEM_LIT)
        dn_level_light_faces(job, list, count, tables);
}

static void draw_whole(DnClusterJob *job, const int16_t *list, int count)
{
    DnCommandWords *commands = job->room.commands;
    write_fully(job, list, count);
    for (int i = 0; job->has_reversed && i < count; i++)
        if (list[i] & DN_ENTRY_REVERSED)
            reverse(&commands[i]);
    dn_level_add_run(job, commands, count);
}

static void draw_divided(DnClusterJob *job, const int16_t *entry)
{
    DnRoom room = job->room;
    uint32_t table_address = job->table_address;
    DnCommandWords whole;
    DnGouraud light;
    job->room = (DnRoom){ &whole, &light };
    write_fully(job, entry, 1);
    job->room = room;
    job->table_address = table_address;
    dn_level_divide(job, dn_entry_face(job, *entry), &whole, &light);
}

static void draw_range(DnClusterJob *job, int start, int end)
{
    while (start < end) {
        int stop = start;
        while (stop < end && job->visible[stop] >= 0)
            stop++;
        if (stop > start)
            draw_whole(job, &job->visible[start], stop - start);
        if (stop < end)
            draw_divided(job, &job->visible[stop]);
        start = stop + 1;
    }
}

DN_INLINE bool take_room(DnClusterJob *job, int count)
{
    if (!dn_list_take(count, count, &job->room))
        return false;
    job->table_address = dn_list_address(job->room.tables);
    return true;
}

static void set_modes(DnClusterJob *job, uint32_t added)
{
    job->modes[1] = job->pass->mode | added;
    job->modes[0] = job->modes[1] | job->pass->unclipped_mode;
}

/* The rarer cluster: with faces to divide or reverse, or with lamps or moving things among them. */
static __attribute__((noinline)) void draw_in_layers(DnClusterJob *job)
{
    const DnLevelItem *item = job->item;
    job->has_reversed = false;
    int divided = job->cull.has_suspects ? dn_level_examine_suspects(job) : 0;
    if (job->count == 0 || !take_room(job, job->count - divided))
        return;
    if (item->flags & DN_ITEM_LIT) {
        dn_level_light_vertices(job);
        set_modes(job, DN_MODE_GOURAUD);
    }

    int breaks[DN_NEAR_LAYERS] = { 0 };
    int layers = item->layers ? item->layer_count : 0;
    for (int layer = layers - 1, start = 0; layer >= 0; layer--)
        start = breaks[layer] = dn_level_find_break(job, item->layers->occupants[layer], start);

    job->run = job->next = job->end = NULL;
    int start = 0;
    for (int layer = layers - 1; layer >= 0; layer--) {
        job->slot = item->slot + 1 + layer;
        draw_range(job, start, breaks[layer]);
        start = breaks[layer];
    }
    job->slot = item->slot;
    draw_range(job, start, job->count);
    set_modes(job, 0);
}

/* The cluster's drawing order for the eye's octant. */
DN_INLINE uint32_t choose_order(const DnLevelItem *item, const int32_t eye[3])
{
    const int16_t *centre = item->node->centre;
    uint32_t pair = item->cluster->orders[(eye[1] >= centre[1]) + 2 * (eye[2] >= centre[2])];
    return eye[0] >= centre[0] ? pair & 0xF : pair >> 4;
}

DN_INLINE void open_cluster(DnClusterJob *job)
{
    const DnLevelCluster *cluster = job->item->cluster;
    DnCullLoop *cull = &job->cull;
    job->faces = cull->faces = dn_level_follow(job->pass->level, cluster->data);
    job->vertices = (const DnMeshVector *)(job->faces + cluster->face_count);
    cull->count = cluster->face_count;
    cull->facings = (const int8_t *)(job->vertices + cluster->vertex_count);
    cull->order = cull->facings + (1 + choose_order(job->item, job->pass->eye)) * cull->count;
    cull->wanted = job->item->facings;
    cull->has_suspects = false;
}

DN_INLINE void project_cluster(const DnClusterJob *job)
{
    int count = job->item->cluster->vertex_count;
    if (DN_UNLIKELY(job->item->flags & DN_ITEM_CHECKED))
        dn_project_checked(&DN_WORKER->projector, DN_WORKER->view, job->vertices, count,
                           DN_WORKER->vertices);
    else
        dn_project(&DN_WORKER->projector, job->vertices, count, DN_WORKER->vertices);
}

/* Lists the faces to draw in `visible`. */
DN_INLINE void cull_cluster(DnClusterJob *job)
{
    extern void dn_level_cull_inside(void), dn_level_cull_clipped(void),
        dn_level_cull_checked(void);
    int flags = job->item->flags;
    register void (*r0)(void) DN_IN_REGISTER("r0") = flags & DN_ITEM_CHECKED ? dn_level_cull_checked
                                                     : flags & DN_ITEM_CLIPPED
                                                         ? dn_level_cull_clipped
                                                         : dn_level_cull_inside;
    register DnCullLoop *r4 DN_IN_REGISTER("r4") = &job->cull;
    register const int16_t *r9 DN_IN_REGISTER("r9");
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r4), "=r"(r9)
                     :
                     : "r1", "r2", "r3", "r5", "r6", "r7", "r8", "r10", "r11", "r12", "r13", "r14",
                       "pr", "t", "macl", "memory");
    job = dn_cluster_job();
    job->count = (int)(r9 - job->visible);
}

/* All that lasts from one step to the next is in the job, as the stack is over the shared bus. */
DN_INLINE void draw_cluster(void)
{
    open_cluster(dn_cluster_job());
    project_cluster(dn_cluster_job());
    cull_cluster(dn_cluster_job());

    DnClusterJob *job = dn_cluster_job();
    if (job->count == 0)
        return;
    if (DN_UNLIKELY(job->cull.has_suspects || job->item->layers ||
                    job->item->flags & DN_ITEM_LIT)) {
        draw_in_layers(job);
    } else if (take_room(job, job->count)) {
        write_faces(job, job->visible, job->count);
        job = dn_cluster_job();
        job->slot = job->item->slot;
        dn_level_add_run(job, job->room.commands - job->count, job->count);
    }
}

static __attribute__((noinline)) void prepare(DnClusterJob *job, const DnLevelPass *pass)
{
    DN_WORKER->projector = pass->projector;
    job->pass = pass;
    set_modes(job, 0);
    job->face_modes = pass->face_modes;
    job->textures = pass->textures;
    job->shade_tables = TEXTURED_MODES << 16 | pass->shade_tables;
    job->far_banks = pass->far_banks;
    job->far_colours = pass->far_colours;

    DnCullLoop *cull = &job->cull;
    cull->out = job->visible;
    cull->middle_vertex = DN_WORKER->vertices + DN_LEVEL_MIDDLE_VERTEX;
    cull->half_screen = pass->half_screen;
    cull->signs = DN_POINT_SIGNS;
    cull->band_start = (uint32_t)pass->band_start << 16;
    cull->band_end = (uint32_t)pass->band_end << 16;
    cull->band_scale = pass->band_scale * 8;
    cull->suspect_area = pass->suspect_area;
    cull->reversible_area = dn_min(pass->suspect_area, REVERSIBLE_AREA);
}

DN_HOT(level) void dn_level_draw_batch(DnWorker *worker, const void *data)
{
    (void)worker;
    const DnLevelBatch *batch = data;
    DnClusterJob *job = dn_cluster_job();
    prepare(job, batch->pass);
    job->last_item = batch->last;
    for (job->item = batch->first; job->item <= job->last_item; job->item++) {
        if (dn_try_lock(&job->item->claimed))
            draw_cluster();
        job = dn_cluster_job();
    }
}
