/* What the steps of drawing one cluster share. They run on either CPU, as a work item. */
#pragma once

#include "gfx/level/loops.h"
#include "gfx/level/sight.h"

#define DN_POINT_SIGNS 0x80008000U /* Of x and y in a packed point. */

/* A corner of a piece of a quad. */
typedef struct DnPiecePoint {
    DnVec3 view; /* From dn_project_transform. */
    DnPoint screen;
    uint16_t outcode;
    uint16_t light; /* A Gouraud colour. */
} DnPiecePoint;

/* For cull_loop.S. Constants are here too, where they load in a cycle. */
typedef struct DnCullLoop {
    const int8_t *order;
    int count;
    const int8_t *facings;
    int wanted;
    const DnLevelFace *faces;
    int has_suspects;

    int16_t *out;
    const DnVertex *middle_vertex;
    uint32_t half_screen, signs;
    uint32_t band_start, band_end; /* The pass's, times 65536. */
    int32_t band_scale;            /* And times 8. */
    /* Twice the pixels from which a face gets a closer look: in view, and at its edge. */
    int32_t suspect_area, reversible_area;
} DnCullLoop;

/* Lives in the worker's on-chip RAM. An instruction reaches only its first 64 bytes. */
typedef struct DnClusterJob {
    uint32_t modes[2]; /* Of a quad that is wholly in view, and of one that may not be. */
    const DnLevelFace *faces;
    uint32_t face_modes; /* Those that a face may add. */
    const uint32_t *textures;
    uint32_t shade_tables; /* With the modes of a textured face in the high half. */
    const uint16_t *far_banks;
    uint32_t far_colours;
    DnRoom room; /* For whole faces. */
    uint32_t table_address;

    const DnLevelPass *pass;
    DnLevelItem *item, *last_item;
    const DnMeshVector *vertices;
    int count; /* Of `visible`. */
    int slot;
    bool has_reversed;
    DnCullLoop cull;

    /* Room for pieces: commands rise from `run`, and their own textures fall from `end`. */
    DnCommandWords *run, *next, *end;
    DnGouraud *table;

    /* DN_ENTRY_ values: the faces to draw, in order. The corners of pieces fill the rest. */
    int16_t visible[];
} DnClusterJob;

/* The job as a pointer that the compiler must keep as one, and reach the fields from. */
DN_INLINE DnClusterJob *dn_cluster_job(void)
{
    DnClusterJob *job = (DnClusterJob *)DN_WORKER->spare;
    __asm__ volatile("" : "+r"(job) : : "memory");
    return job;
}

DN_INLINE const DnLevelFace *dn_entry_face(const DnClusterJob *job, int entry)
{
    return (const DnLevelFace *)((const char *)job->faces + (entry & DN_ENTRY_OFFSET));
}

DN_INLINE const DnPoint *dn_vertex_point(const DnVertex *vertex)
{
    return (const DnPoint *)&vertex->xy;
}

typedef struct DnCorners {
    const DnVertex *a, *b, *c, *d;
} DnCorners;

/* Its projected vertices. GCC takes half as long again, passing each byte through r0. */
DN_INLINE DnCorners dn_face_corners(const DnLevelFace *face)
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
            : "3"(face->corners), "r"(DN_WORKER->vertices + DN_LEVEL_MIDDLE_VERTEX));
    return corners;
}

/* Settles the entries that culling marked, and returns how many are indeed to be divided. */
int dn_level_examine_suspects(DnClusterJob *job);

/* The length of a line to VDP1: the steps that it takes. */
DN_INLINE int32_t dn_line_steps(const DnPoint *a, const DnPoint *b)
{
    return dn_max(dn_abs(a->x - b->x), dn_abs(a->y - b->y));
}

/*
 * A line stops when it leaves the screen, but pays for its pixels before it enters. This says
 * whether the lines of a quad, from AD to BC, are better drawn backwards.
 */
bool dn_starts_outside(const DnPoint *a, const DnPoint *b, const DnPoint *c, const DnPoint *d,
                       uint32_t half_screen);

/* Whether a face that is wholly within VDP1's range would look wrong, or be slow, in one piece. */
bool dn_level_must_divide(const DnClusterJob *job, const DnLevelFace *face, const DnCorners *at,
                          bool at_edge);

/* Draws `face` in pieces, each like `whole` and `light` but for its corners and texture. */
void dn_level_divide(DnClusterJob *job, const DnLevelFace *face, const DnCommandWords *whole,
                     const DnGouraud *light);

/* How many visible faces, from `start` on, to draw before these occupants. */
int dn_level_find_break(const DnClusterJob *job, const DnOccupant *occupants, int start);

/* Puts the lamps' light in each vertex's `shade`. */
void dn_level_light_vertices(const DnClusterJob *job);

/* Adds that light to the tables of the listed faces, of which all but the fading have one. */
void dn_level_light_faces(const DnClusterJob *job, const int16_t *list, int count,
                          DnGouraud *table);

/* Gives finished commands the debugging style of the settings, and samples their cost. */
void dn_level_inspect(const DnClusterJob *job, DnCommandWords *commands, int count);

/* Adds 1 or more commands to the run of the job's slot. */
DN_INLINE void dn_level_add_run(const DnClusterJob *job, DnCommandWords *commands, int count)
{
    if (job->pass->is_inspected)
        dn_level_inspect(job, commands, count);
    dn_run_add(DN_WORKER, job->slot, commands, count);
}
