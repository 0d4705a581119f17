/* Projects a cluster, culls its faces, and writes their commands in the order that it comes with.
 */
#include "gfx/level/cluster.h"

#include "format/vdp2.h"

enum {
    SIZE_WIDTH = 0x3F00, /* Of CMDSIZE. */
    SIZE_WIDTH_SHIFT = 5,
    SIZE_HAS_MIPMAP = SIZE_WIDTH & ~DN_TEXTURE_SIZE(DN_LEVEL_SMALLEST_MIPMAP, 0),
    TABLE_ADDRESSES = 32 / DN_VDP1_ADDRESS_UNIT, /* From one look-up table to the next. */
    FACE_MODES = DN_MODE_OPAQUE | DN_MODE_CHECKERBOARD,
};

_Static_assert((int)DN_FACE_FLIPPED == DN_CMD_FLIP_X && (int)DN_FACE_OPAQUE == DN_MODE_OPAQUE &&
                   (DN_FACE_CHECKERBOARD & FACE_MODES) == DN_MODE_CHECKERBOARD,
               "a face's flags are copied into its command");
_Static_assert((int)DN_LEVEL_CLUSTER_VERTICES <= DN_PART_MAX_VERTICES, "they must fit the worker");

/* Twice the area on the screen; above 0 from the front. */
DN_INLINE int32_t screen_area(const DnVertex *a, const DnVertex *b, const DnVertex *c,
                              const DnVertex *d)
{
    const DnPoint *pa = dn_vertex_point(a), *pb = dn_vertex_point(b);
    const DnPoint *pc = dn_vertex_point(c), *pd = dn_vertex_point(d);
    return (int16_t)(pc->y - pa->y) * (int16_t)(pd->x - pb->x) -
           (int16_t)(pc->x - pa->x) * (int16_t)(pd->y - pb->y);
}

/* For a cluster that is wholly on the screen, clear of the band, and too far off to subdivide. */
DN_HOT(level) static void cull_simply(DnClusterJob *job, const int8_t *order, int count)
{
    const DnVertex *vertices = job->worker->vertices;
    const DnLevelFace *faces = job->faces;
    int8_t *out = job->visible;
    do {
        int index = *order++;
        const int8_t *corners = faces[index].corners;
        if (screen_area(&vertices[corners[0]], &vertices[corners[1]], &vertices[corners[2]],
                        &vertices[corners[3]]) > 0)
            *out++ = (int8_t)index;
    } while (--count);
    job->count = (int)(out - job->visible);
}

/* Returns how many of the visible faces are to be subdivided. */
DN_HOT(level) static int cull_fully(DnClusterJob *job, const int8_t *order, int count)
{
    const DnVertex *vertices = job->worker->vertices;
    const int32_t band_end = job->pass->band_end, suspect_area = job->pass->suspect_area;
    int8_t *out = job->visible;
    int divided = 0;
    do {
        int index = *order++;
        const DnLevelFace *face = &job->faces[index];
        const DnVertex *a = &vertices[face->corners[0]], *b = &vertices[face->corners[1]];
        const DnVertex *c = &vertices[face->corners[2]], *d = &vertices[face->corners[3]];
        bool divide;
        if (a->outcode & b->outcode & c->outcode & d->outcode & DN_OUT_HIDING)
            continue;
        if (DN_UNLIKELY((a->outcode | b->outcode | c->outcode | d->outcode) & DN_OUT_UNUSABLE)) {
            if (!dn_level_face_sees(job, face, job->pass->eye))
                continue;
            divide = true;
        } else {
            int32_t area = screen_area(a, b, c, d);
            if (area <= 0 || a->depth + c->depth >= band_end)
                continue;
            divide = DN_UNLIKELY(area > suspect_area) && dn_level_must_divide(job, face);
        }
        if (DN_UNLIKELY(divide)) {
            index += DN_FACE_TO_DIVIDE;
            divided++;
        }
        *out++ = (int8_t)index;
    } while (--count);
    job->count = (int)(out - job->visible);
    return divided;
}

/* The largest mipmap that is not much wider than the quad: a console pays for each texel read. */
DN_INLINE uint32_t choose_mipmap(const uint32_t *entry, const DnVertex *a, const DnVertex *c)
{
    uint32_t texture_size = *entry;
    if (texture_size & SIZE_HAS_MIPMAP) {
        const DnPoint *from = dn_vertex_point(a), *to = dn_vertex_point(c);
        uint32_t span = (uint32_t)(dn_abs(to->x - from->x) + dn_abs(to->y - from->y));
        while ((texture_size & SIZE_HAS_MIPMAP) &&
               (texture_size & SIZE_WIDTH) > span << SIZE_WIDTH_SHIFT)
            texture_size = *++entry;
    }
    return texture_size;
}

/* Only palette pixels can blend with VDP2's layers, and they cannot be Gouraud shaded. */
static uint32_t fading_mode_colour(const DnClusterJob *job, const DnLevelFace *face, int32_t depths)
{
    const DnLevelPass *pass = job->pass;
    int32_t step =
        dn_min(((depths - pass->band_start) * pass->band_scale) >> 16, DN_PIXEL_BLEND_STEPS - 1);
    uint32_t colour = face->paint & DN_FACE_PLAIN ? pass->far_colours + face->shade
                                                  : pass->far_banks[face->shade];
    uint32_t mode = (job->mode & ~DN_MODE_GOURAUD) | (face->flags & FACE_MODES);
    return mode << 16 | colour | DN_PIXEL_BLEND(step);
}

/* Each store holds the bus that the CPUs share, so none is made twice. */
DN_INLINE void write_face(const DnClusterJob *job, const DnLevelFace *face,
                          const DnVertex *vertices, DnCommandWords *command, DnGouraud *table,
                          bool fades_or_lit)
{
    const DnVertex *a = &vertices[face->corners[0]], *b = &vertices[face->corners[1]];
    const DnVertex *c = &vertices[face->corners[2]], *d = &vertices[face->corners[3]];
    command->corners[0] = a->xy;
    command->corners[1] = b->xy;
    uint32_t mode_colour = (job->mode | (face->flags & FACE_MODES)) << 16;
    if (face->paint & DN_FACE_PLAIN) {
        command->control_link = DN_CMD_POLYGON << 16;
        mode_colour |= face->paint;
    } else {
        command->control_link = (DN_CMD_TEXTURED_QUAD | (face->flags & DN_FACE_FLIPPED)) << 16;
        mode_colour |= DN_MODE_TABLE_16 << 16 | (job->shade_tables + face->shade * TABLE_ADDRESSES);
        command->texture_size = choose_mipmap(&job->textures[face->paint], a, c);
    }
    command->corners[2] = c->xy;
    command->corners[3] = d->xy;

    uint32_t light[2] = { face->light[0], face->light[1] };
    if (fades_or_lit) {
        if (a->depth + c->depth > job->pass->band_start) {
            command->mode_colour = fading_mode_colour(job, face, a->depth + c->depth);
            return;
        }
        if (job->lit) {
            light[0] = dn_add_light(light[0], (uint32_t)a->shade << 16 | b->shade);
            light[1] = dn_add_light(light[1], (uint32_t)c->shade << 16 | d->shade);
        }
    }
    command->mode_colour = mode_colour;
    ((uint32_t *)table)[0] = light[0];
    ((uint32_t *)table)[1] = light[1];
}

DN_INLINE void write_faces(const DnClusterJob *job, const int8_t *list, int count, DnRoom *room,
                           bool fades_or_lit)
{
    const DnVertex *vertices = job->worker->vertices;
    DnCommandWords *command = room->commands;
    DnGouraud *table = room->tables;
    uint32_t address = dn_list_address(table);
    do {
        write_face(job, &job->faces[*list++ & DN_FACE_INDEX], vertices, command, table++,
                   fades_or_lit);
        command++->gouraud = (uint16_t)address++;
    } while (--count);
    *room = (DnRoom){ command, table };
}

DN_HOT(level)
static void write_simply(const DnClusterJob *job, const int8_t *list, int count, DnRoom *room)
{
    write_faces(job, list, count, room, false);
}

DN_HOT(level_rare)
static void write_fully(const DnClusterJob *job, const int8_t *list, int count, DnRoom *room)
{
    write_faces(job, list, count, room, true);
}

DN_INLINE void draw_whole(DnClusterJob *job, int start, int count, DnRoom *room)
{
    DnCommandWords *first = room->commands;
    if (job->lit || (job->item->flags & DN_ITEM_FADING))
        write_fully(job, job->visible + start, count, room);
    else
        write_simply(job, job->visible + start, count, room);
    dn_level_add_run(job, first, count);
}

/* The rare cluster with faces to subdivide, or with moving things among its faces. */
static void draw_range(DnClusterJob *job, int start, int end, DnRoom *room)
{
    while (start < end) {
        int stop = start;
        while (stop < end && job->visible[stop] >= 0)
            stop++;
        if (stop > start)
            draw_whole(job, start, stop - start, room);
        if (stop < end) {
            DnCommandWords whole;
            DnGouraud light;
            write_fully(job, job->visible + stop, 1, &(DnRoom){ &whole, &light });
            dn_level_divide(job, &job->faces[job->visible[stop] & DN_FACE_INDEX], &whole, &light);
        }
        start = stop + 1;
    }
}

static __attribute__((noinline)) void draw_in_layers(DnClusterJob *job, DnRoom *room)
{
    const DnLevelItem *item = job->item;
    int breaks[DN_NEAR_LAYERS] = { 0 };
    int layers = item->layers ? item->layer_count : 0;
    for (int layer = layers - 1, start = 0; layer >= 0; layer--)
        start = breaks[layer] = dn_level_find_break(job, item->layers->occupants[layer], start);

    job->run = job->next = job->end = NULL;
    int start = 0;
    for (int layer = layers - 1; layer >= 0; layer--) {
        job->slot = item->slot + 1 + layer;
        draw_range(job, start, breaks[layer], room);
        start = breaks[layer];
    }
    job->slot = item->slot;
    draw_range(job, start, job->count, room);
}

DN_HOT(level) void dn_level_draw_cluster(DnWorker *worker, const void *data)
{
    const DnLevelItem *item = data;
    const DnLevelPass *pass = item->pass;
    const DnLevelCluster *cluster = item->cluster;
    DnClusterJob *job = (DnClusterJob *)worker->spare;
    job->worker = worker;
    job->item = item;
    job->pass = pass;
    job->faces = dn_level_follow(pass->level, cluster->data);
    job->vertices = (const DnMeshVector *)(job->faces + cluster->face_count);
    job->textures = pass->textures;
    job->shade_tables = pass->shade_tables;
    job->mode = pass->mode | (item->flags & DN_ITEM_CLIPPED ? 0 : pass->unclipped_mode);
    job->slot = item->slot;
    worker->projector = pass->projector;

    const int16_t *centre = item->node->centre;
    uint32_t pair = cluster->orders[(pass->eye[1] >= centre[1]) + 2 * (pass->eye[2] >= centre[2])];
    uint32_t which = pass->eye[0] >= centre[0] ? pair & 0xF : pair >> 4;
    const int8_t *order =
        (const int8_t *)(job->vertices + cluster->vertex_count) + which * cluster->face_count;

    int divided = 0;
    if (item->flags) {
        dn_project_checked(&worker->projector, worker->view, job->vertices, cluster->vertex_count,
                           worker->vertices);
        divided = cull_fully(job, order, cluster->face_count);
    } else {
        dn_project(&worker->projector, job->vertices, cluster->vertex_count, worker->vertices);
        cull_simply(job, order, cluster->face_count);
    }

    DnRoom room;
    int whole = job->count - divided;
    if (job->count == 0 || !dn_list_take(whole, whole, &room))
        return;
    job->lit = pass->lamp_count > 0 && dn_level_light_vertices(job);
    if (divided > 0 || item->layers)
        draw_in_layers(job, &room);
    else
        draw_whole(job, 0, whole, &room);
}
