/* What the steps of drawing one cluster share. They run on either CPU, as a work item. */
#pragma once

#include "gfx/level/loops.h"
#include "gfx/level/sight.h"

#define DN_POINT_SIGNS 0x80008000U /* Of x and y in a packed point. */

/* Room for pieces: commands rise from `next`, and their own textures fall from `end`. */
typedef struct DnPieceRoom {
    DnCommandWords *next, *end;
    DnGouraud *table;
} DnPieceRoom;

/* For cull_loop.S. Constants are here too, where they load in a cycle. */
typedef struct DnCullLoop {
    const int8_t *order;
    int count;
    const int8_t *facings;
    int wanted;
    const DnLevelFace *faces;
    int has_suspects;
    int32_t least_z; /* In a checked cluster, a nearer vertex may have overflowed. */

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
    uint32_t mipmap_scale;

    const DnLevelPass *pass;
    DnLevelItem *item, *last_item;
    const DnMeshVector *vertices;
    int count;     /* Of `visible`. */
    uint32_t seen; /* The view's seen_width and seen_height, as a packed point. */
    bool is_inspected, is_early;
    DnChain *runs;
    DnPieceRoom pieces;
    DnCullLoop cull;
    int16_t visible[DN_LEVEL_CLUSTER_FACES]; /* DN_ENTRY_ values: the faces to draw, in order. */
} DnClusterJob;

/* The job as a pointer that the compiler must keep as one, and reach the fields from. */
DN_INLINE DnClusterJob *dn_cluster_job(void)
{
    DnClusterJob *job = (DnClusterJob *)DN_WORKER->spare;
    __asm__ volatile("" : "+r"(job) : : "memory");
    return job;
}

DN_INLINE const DnLevelFace *dn_entry_face(const DnLevelFace *faces, int entry)
{
    return (const DnLevelFace *)((const char *)faces + (entry & DN_ENTRY_OFFSET));
}

DN_INLINE const DnPoint *dn_vertex_point(const DnVertex *vertex)
{
    return (const DnPoint *)&vertex->xy;
}

typedef union DnCorners {
    struct {
        const DnVertex *a, *b, *c, *d;
    };
    const DnVertex *all[4];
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

/* Settles the entries that culling marked. */
void dn_level_examine_suspects(DnClusterJob *job);

/* The length of a line to VDP1: the steps that it takes. */
DN_INLINE int32_t dn_line_steps(const DnPoint *a, const DnPoint *b)
{
    return dn_max(dn_abs(a->x - b->x), dn_abs(a->y - b->y));
}

/*
 * Whether one edge's middle is farther off the screen than another's. A line stops when it leaves
 * the screen, but pays for its pixels before it enters: so a quad's lines should start at the
 * other.
 */
bool dn_is_farther_out(const DnPoint *one, const DnPoint *one_end, const DnPoint *other,
                       const DnPoint *other_end, uint32_t half_screen);

/* Whether a face that is wholly within VDP1's range would look wrong, or be slow, in one piece. */
bool dn_level_must_divide(const DnClusterJob *job, const DnLevelFace *face, const DnCorners *at,
                          bool at_edge);

/* Spoils the cluster's projected vertices. */
void dn_level_begin_dividing(const DnClusterJob *job);

/* Draws `face` in pieces. Its command becomes a jump to them, and they lead on to the next. */
void dn_level_divide(const DnClusterJob *job, const DnLevelFace *face, DnCommandWords *whole);

/* A face's command keeps its entry, where VDP1 does not look. */
DN_INLINE int dn_command_entry(const DnCommandWords *command)
{
    return (int16_t)command->unused;
}

/* The run of `count` faces' commands. A divided one has its last piece in place of its texture. */
DN_INLINE DnChain dn_faces_run(const DnCommandWords *first, int count, int last_entry)
{
    const DnCommandWords *last = first + count - 1;
    return (DnChain){ dn_list_address(first),
                      last_entry < 0 ? last->texture_size : dn_list_address(last) };
}

/* Adds the lamps' light to the visible faces' tables, of which all but the fading have one. */
void dn_level_light_faces(const DnClusterJob *job, DnGouraud *table);

/* Squares off finished commands, gives them the debugging style, and samples their cost. */
void dn_level_inspect(const DnClusterJob *job, DnCommandWords *commands, int count);
