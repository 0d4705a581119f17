/* Moving lights, added to the baked light at each vertex. */
#include "gfx/level/cluster.h"

enum {
    LARGEST_RADIUS = 16384, /* Units: three squares of it fit 31 bits. */
    STRENGTH_STEPS = 32,
    CHANNELS = 0x1F | 0x1F << 10 | 0x1F << 20,
};

void dn_level_prepare_lamps(DnLevelPass *pass)
{
    const DnLevel *level = pass->level;
    for (int i = 0; i < DN_LEVEL_MAX_LAMPS; i++) {
        const DnLamp *lamp = &level->settings.lamps[i];
        int32_t radius = dn_min(lamp->radius >> level->header->unit_log2, LARGEST_RADIUS);
        if (radius < STRENGTH_STEPS || !dn_view_sees(pass->view, lamp->position, lamp->radius))
            continue;
        DnPassLamp *out = &pass->lamps[pass->lamp_count++];
        dn_level_to_units(level, lamp->position, out->position);
        out->radius = radius;
        out->per_square = dn_divide_wide((int64_t)STRENGTH_STEPS << 32, radius * radius);
        out->colour =
            (lamp->colour & 0x1FU) | (lamp->colour & 0x3E0U) << 5 | (lamp->colour & 0x7C00U) << 10;
    }
}

DN_INLINE bool reaches(const DnPassLamp *lamp, const DnLevelNode *node)
{
    for (int axis = 0; axis < 3; axis++)
        if (dn_abs(lamp->position[axis] - node->centre[axis]) >=
            node->half_size[axis] + lamp->radius)
            return false;
    return true;
}

bool dn_level_lamps_reach(const DnLevelPass *pass, const DnLevelNode *node)
{
    for (int i = 0; i < pass->lamp_count; i++)
        if (reaches(&pass->lamps[i], node))
            return true;
    return false;
}

/* Adds two Gouraud colours to two others, channel by channel, stopping at 31. */
DN_INLINE uint32_t add_light(uint32_t a, uint32_t b)
{
    const uint32_t top_bits = 0x42104210;
    uint32_t low_sum = (a & ~top_bits) + (b & ~top_bits);
    uint32_t carries = ((a & b) | ((a | b) & low_sum)) & top_bits;
    return low_sum | ((a | b) & top_bits) | (carries - (carries >> 4));
}

static void add_lamp(const DnPassLamp *lamp, const DnMeshVector *in, DnVertex *out, int count)
{
    const int32_t radius = lamp->radius, x = lamp->position[0], y = lamp->position[1],
                  z = lamp->position[2];
    const uint32_t diameter = 2 * (uint32_t)radius;
    for (; count > 0; count--, in++, out++) {
        int32_t dx = in->x - x, dy = in->y - y, dz = in->z - z;
        if ((uint32_t)(dx + radius) > diameter || (uint32_t)(dz + radius) > diameter ||
            (uint32_t)(dy + radius) > diameter)
            continue;
        int32_t square =
            (int16_t)dx * (int16_t)dx + (int16_t)dy * (int16_t)dy + (int16_t)dz * (int16_t)dz;
        int32_t strength = STRENGTH_STEPS - (int32_t)(((int64_t)square * lamp->per_square) >> 32);
        if (strength <= 0)
            continue;
        /* Squared, it falls off softly at the rim. */
        uint32_t wide =
            (lamp->colour * (uint32_t)(strength * strength / STRENGTH_STEPS) / STRENGTH_STEPS) &
            CHANNELS;
        uint32_t colour = (wide & 0x1F) | (wide >> 5 & 0x3E0) | (wide >> 10 & 0x7C00);
        out->shade = (uint16_t)add_light(out->shade, colour);
    }
}

/* Into each vertex's `shade`. */
static void light_vertices(const DnClusterJob *job)
{
    const DnLevelPass *pass = job->pass;
    DnVertex *vertices = DN_WORKER->vertices;
    int count = job->item->cluster->vertex_count;
    for (int i = 0; i < count; i++)
        vertices[i].shade = 0;
    for (int i = 0; i < pass->lamp_count; i++)
        if (reaches(&pass->lamps[i], job->item->node))
            add_lamp(&pass->lamps[i], job->vertices, vertices, count);
}

void dn_level_light_faces(const DnClusterJob *job, DnGouraud *table)
{
    light_vertices(job);
    for (const int16_t *list = job->visible; list < job->visible + job->count; list++) {
        if (*list & DN_ENTRY_BLEND)
            continue;
        const DnLevelFace *face = dn_entry_face(job->faces, *list);
        DnCorners at = dn_face_corners(face);
        uint32_t ab = (uint32_t)at.a->shade << 16 | at.b->shade;
        uint32_t cd = (uint32_t)at.c->shade << 16 | at.d->shade;
        uint32_t *pairs = (uint32_t *)table++;
        if (ab)
            pairs[0] = add_light(face->light[0], ab);
        if (cd)
            pairs[1] = add_light(face->light[1], cd);
    }
}
