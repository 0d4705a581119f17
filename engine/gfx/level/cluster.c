/* Draws clusters: writes commands for their visible faces, in the order that they come with. */
#pragma GCC optimize("no-ivopts")

#include "gfx/level/cluster.h"

enum {
    TEXTURED_MODES = DN_MODE_TABLE_16 | DN_MODE_FAST_SHRINK,
    REVERSIBLE_AREA = 800, /* Smaller quads gain VDP1 less than they cost to look at. */
};

_Static_assert((int)DN_LEVEL_CLUSTER_VERTICES <= DN_PART_MAX_VERTICES, "they must fit the worker");

/* Writes the visible faces' commands into the job's room, and moves it on. */
DN_INLINE void write_faces(DnClusterJob *job)
{
    extern void dn_level_face_loop(void);
    register void (*r0)(void) DN_IN_REGISTER("r0") = dn_level_face_loop;
    register DnClusterJob *r4 DN_IN_REGISTER("r4") = job;
    register const int16_t *r5 DN_IN_REGISTER("r5") = job->visible;
    register int r6 DN_IN_REGISTER("r6") = job->count;
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r4), "+r"(r5), "+r"(r6)
                     :
                     : "r1", "r2", "r3", "r7", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "pr",
                       "t", "macl", "memory");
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

DN_INLINE bool take_room(DnClusterJob *job)
{
    if (!dn_list_take(job->count, job->count, &job->room))
        return false;
    job->table_address = dn_list_address(job->room.tables);
    DN_WORKER->quads += job->count;
    return true;
}

static void set_modes(DnClusterJob *job, uint32_t added)
{
    job->modes[1] = job->pass->mode | added;
    job->modes[0] = job->modes[1] | job->pass->unclipped_mode;
}

static void write_lit_faces(DnClusterJob *job)
{
    DnGouraud *tables = job->room.tables;
    set_modes(job, DN_MODE_GOURAUD);
    write_faces(job);
    set_modes(job, 0);
    dn_level_light_faces(job, tables);
}

/* The rarer cluster: with faces to divide or reverse, or with lamps among them. */
static __attribute__((noinline)) void write_with_care(DnClusterJob *job)
{
    DnCommandWords *command = job->room.commands;
    if (job->item->flags & DN_ITEM_LIT)
        write_lit_faces(job);
    else
        write_faces(job);
    dn_level_begin_dividing(job);
    for (const int16_t *entry = job->visible; command < job->room.commands; entry++, command++) {
        if (DN_UNLIKELY(*entry & DN_ENTRY_REVERSED))
            reverse(command);
        else if (DN_UNLIKELY(*entry < 0))
            dn_level_divide(job, dn_entry_face(job->faces, *entry), command);
    }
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

/* The z from which none of the item's vertices is too far to the side for the culling loop. */
static __attribute__((noinline)) int32_t find_least_z(const DnClusterJob *job)
{
    const DnLevelNode *node = job->item->node;
    int32_t sum = 0, most = 0;
    for (int axis = 0; axis < 3; axis++) {
        int32_t reach = dn_abs(job->pass->eye[axis] - node->centre[axis]) + node->half_size[axis];
        sum += reach;
        most = dn_max(most, reach);
    }
    /* At least the distance to its farthest corner, at 16,384 pixels from the centre. */
    int32_t least_z = (sum + most) / 2 * DN_WORKER->view->focal_length;
    return dn_max(least_z + least_z / 32, DN_WORKER->projector.near);
}

DN_INLINE void project_cluster(DnClusterJob *job)
{
    if (DN_UNLIKELY(job->item->flags & DN_ITEM_CHECKED))
        job->cull.least_z = find_least_z(job);
    dn_project(&DN_WORKER->projector, job->vertices, job->item->cluster->vertex_count,
               DN_WORKER->vertices);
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
    if (job->cull.has_suspects)
        dn_level_examine_suspects(job);
    if (job->count == 0 || !take_room(job)) {
        job->item->drawn = 0;
        return;
    }
    if (job->cull.has_suspects || job->item->flags & DN_ITEM_LIT)
        write_with_care(job);
    else
        write_faces(job);

    job = dn_cluster_job();
    DnCommandWords *commands = job->room.commands - job->count;
    if (job->is_inspected)
        dn_level_inspect(job, commands, job->count);
    job->runs[job->item->slot] = dn_faces_run(commands, job->count, job->visible[job->count - 1]);
    DN_BARRIER();
    job->item->drawn = (int8_t)job->count;
}

static __attribute__((noinline)) void prepare(DnClusterJob *job, const DnLevelPass *pass)
{
    DN_WORKER->projector = pass->projector;
    job->pass = pass;
    job->runs = pass->runs;
    job->seen = dn_pack_point(pass->view->seen_width, pass->view->seen_height);
    job->is_inspected = pass->is_inspected;
    job->pieces.next = job->pieces.end = NULL;
    set_modes(job, 0);
    job->face_modes = pass->face_modes;
    job->textures = pass->textures;
    job->shade_tables = TEXTURED_MODES << 16 | pass->shade_tables;
    job->mipmap_scale = pass->mipmap_scale;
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
    job->is_early = batch->is_early;
    for (job->item = batch->first; job->item <= job->last_item; job->item++) {
        if (job->is_early && !dn_work_may_go_on())
            break;
        if (dn_try_lock(&job->item->claimed))
            draw_cluster();
        job = dn_cluster_job();
    }
}
