/* Draws a cluster: writes commands for its visible faces, in the order that it comes with.
 */
#pragma GCC optimize("no-ivopts")

#include "gfx/level/cluster.h"

#include "format/vdp2.h"

enum {
    SIZE_WIDTH = 0x3F00, /* Of CMDSIZE. */
    SIZE_WIDTH_SHIFT = 5,
    SIZE_HAS_MIPMAP = SIZE_WIDTH & ~DN_TEXTURE_SIZE(DN_LEVEL_SMALLEST_MIPMAP, 0),
    TABLE_ADDRESSES = 32 / DN_VDP1_ADDRESS_UNIT, /* From one look-up table to the next. */
    TEXTURED_MODES = DN_MODE_TABLE_16 | DN_MODE_FAST_SHRINK,
};

_Static_assert((int)DN_FACE_FLIPPED == DN_CMD_FLIP_X && (int)DN_FACE_OPAQUE == DN_MODE_OPAQUE &&
                   (int)DN_FACE_SHADED == DN_MODE_GOURAUD &&
                   (DN_FACE_CHECKERBOARD & DN_MODE_CHECKERBOARD) != 0,
               "a face's flags are copied into its command");
_Static_assert((int)DN_LEVEL_CLUSTER_VERTICES <= DN_PART_MAX_VERTICES, "they must fit the worker");

/* The largest mipmap that is not much wider than the quad: a console pays for each texel read. */
DN_INLINE uint32_t choose_mipmap(const uint32_t *entry, uint32_t a, uint32_t c)
{
    uint32_t texture_size = *entry;
    if (texture_size & SIZE_HAS_MIPMAP) {
        /* Packed points subtract to within a pixel, which is near enough. */
        uint32_t span = (uint32_t)(dn_abs((int32_t)(c - a) >> 16) + dn_abs((int16_t)(c - a)));
        span <<= SIZE_WIDTH_SHIFT;
        while ((texture_size & SIZE_WIDTH) > span && (texture_size & SIZE_HAS_MIPMAP))
            texture_size = *++entry;
    }
    return texture_size;
}

/* Only palette pixels can blend with VDP2's layers, and they cannot be Gouraud shaded. */
DN_INLINE uint32_t fading_mode_colour(const DnLevelPass *pass, const DnLevelFace *face,
                                      uint32_t mode_colour, int32_t depths)
{
    uint32_t step = (uint32_t)((depths - pass->band_start) * pass->band_scale) >> 16;
    uint32_t colour = face->paint & DN_FACE_PLAIN ? pass->far_colours + face->shade
                                                  : pass->far_banks[face->shade];
    uint32_t mode = mode_colour >> 16 & ~(DN_MODE_GOURAUD | DN_MODE_COLOUR_MASK);
    return mode << 16 | colour | DN_PIXEL_BLEND(dn_min((int32_t)step, DN_PIXEL_BLEND_STEPS - 1));
}

/* Each store holds the bus that the CPUs share, so only words that VDP1 will read are written. */
DN_INLINE void write_faces(const DnClusterJob *job, const int8_t *list, int count, DnRoom *room,
                           bool fades_or_lit)
{
    const DnVertex *middle = job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX;
    DnCommandWords *command = room->commands;
    uint32_t *table = (uint32_t *)room->tables;
    uint32_t table_address = dn_list_address(table);
    for (; count > 0; count--, command++) {
        const DnLevelFace *face = &job->faces[fades_or_lit ? *list++ & DN_FACE_INDEX : *list++];
        DnCorners at = dn_face_corners(face, middle);
        uint32_t a = at.a->xy, b = at.b->xy, c = at.c->xy, d = at.d->xy;
        int32_t flags = (int32_t)face->flags, paint = (int16_t)face->paint;
        command->corners[0] = a;
        uint32_t mode = job->mode | (flags & job->face_modes);
        command->corners[1] = b;
        if (!(mode & DN_MODE_NO_PRECLIP) && dn_are_on_screen(a, b, c, d, job->half_screen))
            mode |= DN_MODE_NO_PRECLIP;
        command->corners[2] = c;
        uint32_t mode_colour = mode << 16;
        command->corners[3] = d;
        if (paint < 0) {
            command->control_link = DN_CMD_POLYGON << 16;
            mode_colour |= (uint16_t)paint;
        } else {
            mode_colour |= job->shade_tables + face->shade * TABLE_ADDRESSES;
            command->control_link = (DN_CMD_TEXTURED_QUAD | (flags & DN_FACE_FLIPPED)) << 16;
            command->texture_size = choose_mipmap(&job->textures[paint], a, c);
        }

        uint32_t lamps_ab = 0, lamps_cd = 0;
        if (fades_or_lit && at.a->depth + at.c->depth > job->pass->band_start) {
            mode_colour =
                fading_mode_colour(job->pass, face, mode_colour, at.a->depth + at.c->depth);
        } else if (fades_or_lit && job->lit) {
            lamps_ab = (uint32_t)at.a->shade << 16 | at.b->shade;
            lamps_cd = (uint32_t)at.c->shade << 16 | at.d->shade;
            mode_colour |= lamps_ab | lamps_cd ? DN_MODE_GOURAUD << 16 : 0;
        }
        command->mode_colour = mode_colour;
        if (mode_colour >> 16 & DN_MODE_GOURAUD) {
            command->gouraud = (uint16_t)table_address++;
            table[0] = lamps_ab ? dn_add_light(face->light[0], lamps_ab) : face->light[0];
            table[1] = lamps_cd ? dn_add_light(face->light[1], lamps_cd) : face->light[1];
            table += 2;
        }
    }
    *room = (DnRoom){ command, (DnGouraud *)table };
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
    job->shade_tables = TEXTURED_MODES << 16 | pass->shade_tables;
    job->face_modes = pass->face_modes;
    job->mode = pass->mode | (item->flags & DN_ITEM_CLIPPED ? 0 : pass->unclipped_mode);
    job->slot = item->slot;
    worker->projector = pass->projector;

    int divided = dn_level_cull(job);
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
