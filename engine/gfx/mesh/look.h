/* What each shading puts in a face's command. Inlined into one loop for each. */
#pragma once

#include "gfx/mesh/part.h"

/* 5:5:5 colours with the channels moved apart, so that sums cannot run into each other. */
enum { DN_SPREAD_ONES = 1 | 1 << 10 | 1 << 21, DN_SPREAD_MASK = 31 * DN_SPREAD_ONES };

DN_INLINE uint32_t dn_spread(uint32_t colour)
{
    return (colour << 16 | (uint16_t)colour) & DN_SPREAD_MASK;
}

/* a + b - 16 in each channel, kept within 0 to 31: what Gouraud shading does to a pixel. */
DN_INLINE uint32_t dn_add_shade(uint32_t a, uint32_t b)
{
    uint32_t sum = dn_spread(a) + dn_spread(b) + 16 * DN_SPREAD_ONES; /* 32 to 63 is in range. */
    if ((sum & 32 * DN_SPREAD_ONES) != 32 * DN_SPREAD_ONES) {
        uint32_t in_range = sum >> 5 & DN_SPREAD_ONES;
        uint32_t over = sum >> 6 & DN_SPREAD_ONES;
        sum = (sum & in_range * 31) | over * 31;
    }
    sum &= DN_SPREAD_MASK;
    return (uint16_t)(sum | sum >> 16);
}

typedef struct DnLook {
    uint32_t mode_colour;
    uint32_t gouraud[2]; /* Corners A and B, then C and D. */
} DnLook;

/* What is the same for a whole batch. */
typedef struct DnLookSource {
    const DnMeshFace *faces;
    const char *paint;
    DnVertex *vertices;
    uint32_t mode; /* In the high half. */
    uint32_t bank; /* For two corners. */
} DnLookSource;

DN_INLINE DnLookSource dn_look_source(DnWorker *worker, const DnMeshBatch *batch)
{
    const DnPartWork *work = dn_part_work(worker);
    const DnPartJob *job = work->job;
    const DnStyle *style = job->instance->style;
    uint32_t mode =
        worker->view->mode | (job->whole && !worker->view->lens_rate ? DN_MODE_NO_PRECLIP : 0);
    bool banked = style && batch->command == DN_CMD_POLYGON;
    return (DnLookSource){
        .faces = work->faces,
        .paint = dn_mesh_data(job->instance->mesh, job->part->paint),
        .vertices = worker->vertices,
        .mode = (mode | (style ? style->mode : 0)) << 16,
        .bank = banked ? style->bank * (1 << 21 | 1 << 5) : 0,
    };
}

DN_INLINE bool dn_shading_has_table(int shading)
{
    return shading >= DN_SHADING_FLAT_GOURAUD;
}

DN_INLINE uint32_t dn_corner_shade(const DnLookSource *source, const DnMeshFace *face, int corner)
{
    return dn_vertex_at(source->vertices, (int16_t)face->corners[corner])->shade;
}

/* `offset` is the face's. `face_shade` is read only by the flat shadings. */
DN_INLINE DnLook dn_face_look(const DnLookSource *source, DnShading shading, int offset,
                              const uint16_t *face_shade)
{
    enum { RGB_PIXEL = 0x8000 };
    const DnMeshFace *face = dn_part_face(source->faces, offset);
    DnLook look = { .mode_colour = ((const uint32_t *)face)[2] | source->mode };
    const uint32_t *paint = (const uint32_t *)(source->paint + (uint32_t)offset / 2);

    if (shading == DN_SHADING_FLAT) {
        look.mode_colour =
            (look.mode_colour & ~(RGB_PIXEL - 1)) | dn_add_shade(look.mode_colour, *face_shade);
    } else if (shading == DN_SHADING_FLAT_GOURAUD) {
        look.gouraud[0] = look.gouraud[1] = (uint32_t)*face_shade << 16 | *face_shade;
    } else if (shading == DN_SHADING_SMOOTH) {
        look.gouraud[0] = dn_corner_shade(source, face, 0) << 16 | dn_corner_shade(source, face, 1);
        look.gouraud[1] = dn_corner_shade(source, face, 2) << 16 | dn_corner_shade(source, face, 3);
    } else if (shading == DN_SHADING_PAINTED) {
        uint32_t bank = look.mode_colour & RGB_PIXEL ? 0 : source->bank;
        look.gouraud[0] = paint[0] + bank;
        look.gouraud[1] = paint[1] + bank;
    } else if (shading == DN_SHADING_PAINTED_LIT) {
        for (int i = 0; i < 2; i++) {
            look.gouraud[i] = dn_add_shade(paint[i] >> 16, dn_corner_shade(source, face, 2 * i))
                                  << 16 |
                              dn_add_shade(paint[i], dn_corner_shade(source, face, 2 * i + 1));
        }
    }
    return look;
}
