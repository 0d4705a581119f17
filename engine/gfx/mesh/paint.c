/* Gouraud tables that the face loops do not fill themselves. */
#pragma GCC optimize("no-ivopts")

#include "gfx/mesh/look.h"

enum { RGB_PIXEL = 0x8000, TWICE = 0x10001, GREEN_ONE = 1 << 5 };

/* The shades of two corners, as a Gouraud table holds them. */
DN_INLINE uint32_t shades_of(DnVertex *vertices, const uint16_t *corners)
{
    const int32_t *first = (const int32_t *)dn_vertex_at(vertices, (int16_t)corners[0]);
    const int32_t *second = (const int32_t *)dn_vertex_at(vertices, (int16_t)corners[1]);
    return dn_pack_point(first[1], second[1]);
}

static void paint_flat(const int16_t *shown, int count, uint32_t *out)
{
    do {
        int32_t shade = (int16_t)*dn_face_shade(DN_PART->face_shades, *shown++);
        out[0] = out[1] = dn_pack_point(shade, shade);
        out += 2;
    } while (--count);
}

static void paint_unlit(const char *paint, uint32_t bank, const int16_t *shown, int count,
                        uint32_t *out)
{
    do {
        int offset = *shown++;
        const uint32_t *in = (const uint32_t *)(paint + (offset >> 1));
        bool banked = bank && !(dn_part_face(DN_PART->faces, offset)->colour & RGB_PIXEL);
        out[0] = banked ? in[0] + bank : in[0];
        out[1] = banked ? in[1] + bank : in[1];
        out += 2;
    } while (--count);
}

/* `paint` may be NULL. */
static void paint_lit(const char *paint, const int16_t *shown, int count, uint32_t *out)
{
    const DnMeshFace *faces = DN_PART->faces;
    do {
        int offset = *shown++;
        const uint16_t *corners = dn_part_face(faces, offset)->corners;
        for (int half = 0; half < 2; half++) {
            uint32_t shades = shades_of(DN_WORKER->vertices, corners + 2 * half);
            *out++ = paint ? dn_add_shades(((const uint32_t *)(paint + (offset >> 1)))[half],
                                           shades, DN_GOURAUD_NEUTRAL * TWICE)
                           : shades;
        }
    } while (--count);
}

DN_HOT(paint)
void dn_part_paint(const DnMeshBatch *batch, const int16_t *shown, int count, DnGouraud *tables)
{
    const DnPartJob *job = &DN_PART->job;
    const DnStyle *style = job->instance->style;
    const char *paint = dn_mesh_data(job->instance->mesh, job->part->paint);
    uint32_t *out = (uint32_t *)tables;
    if (batch->shading == DN_SHADING_FLAT_GOURAUD) {
        paint_flat(shown, count, out);
    } else if (batch->shading == DN_SHADING_PAINTED) {
        bool banked = style && batch->command == DN_CMD_POLYGON;
        paint_unlit(paint, banked ? style->bank * GREEN_ONE * TWICE : 0, shown, count, out);
    } else {
        paint_lit(batch->shading == DN_SHADING_SMOOTH ? NULL : paint, shown, count, out);
    }
}
