/* What the steps of drawing one cluster share. They run on either CPU, as a work item. */
#pragma once

#include "gfx/level/sight.h"

enum {
    DN_MOST_DIVISIONS = 15,
    DN_FACE_TO_DIVIDE = -0x80, /* Added to an index in DnClusterJob.visible. */
    DN_FACE_INDEX = 0x7F,
};

#define DN_POINT_SIGNS 0x80008000U /* Of x and y in a packed point. */

/* A corner of a piece of a quad. */
typedef struct DnPiecePoint {
    DnVec3 view; /* From dn_project_transform. */
    DnPoint screen;
    uint16_t outcode;
    uint16_t light; /* A Gouraud colour. */
} DnPiecePoint;

/* Lives in the worker's on-chip RAM. */
typedef struct DnClusterJob {
    DnWorker *worker;
    const DnLevelItem *item;
    const DnLevelPass *pass;
    const DnLevelFace *faces;
    const DnMeshVector *vertices;
    const uint32_t *textures;
    uint32_t mode, face_modes;
    uint32_t shade_tables; /* With the modes of a textured face in the high half. */
    uint32_t band_end;     /* The pass's, times 65536. */
    uint32_t half_screen;
    int32_t suspect_area;
    bool has_suspects;
    bool lit; /* Each vertex's `shade` holds light from lamps. */
    int slot;

    /* Room for pieces: commands rise from `run`, and their own textures fall from `end`. */
    DnCommandWords *run, *next, *end;
    DnGouraud *table;

    int count;
    int8_t visible[DN_LEVEL_CLUSTER_FACES + 1]; /* Faces to draw, in order. */
    DnPiecePoint points[4 + 2 * DN_MOST_DIVISIONS];
} DnClusterJob;

_Static_assert(sizeof(DnClusterJob) <= DN_WORKER_SPARE_SIZE, "it must fit the on-chip RAM");

DN_INLINE const DnPoint *dn_vertex_point(const DnVertex *vertex)
{
    return (const DnPoint *)&vertex->xy;
}

/* The projected vertex that a face names. */
DN_INLINE const DnVertex *dn_corner_vertex(const DnClusterJob *job, int corner)
{
    return dn_vertex_at(job->worker->vertices + DN_LEVEL_MIDDLE_VERTEX,
                        corner * (int)(sizeof(DnVertex) / 2));
}

typedef struct DnCorners {
    const DnVertex *a, *b, *c, *d;
} DnCorners;

/* dn_corner_vertex() for all four. GCC takes half as long again, passing each byte through r0. */
DN_INLINE DnCorners dn_face_corners(const DnLevelFace *face, const DnVertex *middle_vertex)
{
    DnCorners corners;
    __asm__("mov.b @%3+, %0\n\t"
            "mov.b @%3+, %1\n\t"
            "mov.b @%3+, %2\n\t"
            "mov.b @%3, %3\n\t"
            "shll2 %0\n\t"
            "shll2 %1\n\t"
            "shll2 %2\n\t"
            "shll2 %3\n\t"
            "add %5, %0\n\t"
            "add %5, %1\n\t"
            "add %5, %2\n\t"
            "add %5, %3"
            : "=&r"(corners.a), "=&r"(corners.b), "=&r"(corners.c), "=&r"(corners.d)
            : "3"(face->corners), "r"(middle_vertex));
    return corners;
}

/* Lists the faces to draw in `visible`, and returns how many of them are to be subdivided. */
int dn_level_cull(DnClusterJob *job);

/* Whether four packed points are all on the screen, at least a pixel in from its sides. */
DN_INLINE bool dn_are_on_screen(uint32_t a, uint32_t b, uint32_t c, uint32_t d,
                                uint32_t half_screen)
{
    uint32_t inner = half_screen - 0x00030003;
    return !(((inner + a) | (inner - a) | (inner + b) | (inner - b) | (inner + c) | (inner - c) |
              (inner + d) | (inner - d)) &
             DN_POINT_SIGNS);
}

/* The length of a line to VDP1: the steps that it takes. */
DN_INLINE int32_t dn_line_steps(const DnPoint *a, const DnPoint *b)
{
    return dn_max(dn_abs(a->x - b->x), dn_abs(a->y - b->y));
}

/* Whether a face that is wholly within VDP1's range would look wrong, or be slow, in one piece. */
bool dn_level_must_divide(const DnClusterJob *job, const DnLevelFace *face, const DnCorners *at);

/* Draws `face` in pieces, each like `whole` and `light` but for its corners and texture. */
void dn_level_divide(DnClusterJob *job, const DnLevelFace *face, const DnCommandWords *whole,
                     const DnGouraud *light);

/* How many visible faces, from `start` on, to draw before these occupants. */
int dn_level_find_break(const DnClusterJob *job, const DnOccupant *occupants, int start);

/* Puts the lamps' light in each vertex's `shade`, unless no lamp reaches the cluster. */
bool dn_level_light_vertices(DnClusterJob *job);

/* Adds two Gouraud colours to two others, channel by channel, stopping at 31. */
DN_INLINE uint32_t dn_add_light(uint32_t a, uint32_t b)
{
    const uint32_t top_bits = 0x42104210;
    uint32_t low_sum = (a & ~top_bits) + (b & ~top_bits);
    uint32_t carries = ((a & b) | ((a | b) & low_sum)) & top_bits;
    return low_sum | ((a | b) & top_bits) | (carries - (carries >> 4));
}

/* Adds commands to the run of the job's slot, in the debugging style of the settings. */
void dn_level_add_run(DnClusterJob *job, DnCommandWords *commands, int count);
