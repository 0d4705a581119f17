/* The vertex kernel: 16-bit vertices to screen positions. For work items, on either CPU. */
#pragma once

#include "format/mesh.h"
#include "gfx/loops.h"
#include "gfx/view.h"
#include "saturn/sh2.h"

typedef struct DnVertex {
    uint32_t xy;   /* As DnCommand.corners holds it: x in the high half. */
    int16_t depth; /* The projector's z, divided by 65536. */
    union {
        uint16_t outcode; /* From dn_project_checked. */
        uint16_t shade;   /* Free for the caller. */
    };
} DnVertex;

_Static_assert(sizeof(DnVertex) == DN_MESH_CORNER_STRIDE, "faces hold offsets of vertices");

enum {
    DN_OUT_LEFT = 1, /* The four sides are right for vertices behind the eye too. */
    DN_OUT_RIGHT = 2,
    DN_OUT_TOP = 4,
    DN_OUT_BOTTOM = 8,
    DN_OUT_NEAR = 16,
    DN_OUT_RANGE = 32,                            /* Beyond the guard band. */
    DN_OUT_HIDING = 31,                           /* A face whose corners share one is unseen. */
    DN_OUT_UNUSABLE = DN_OUT_NEAR | DN_OUT_RANGE, /* `xy` means nothing. */
};

enum {
    /* Pixels from a viewport's centre that stay in VDP1's range wherever the viewport is. */
    DN_GUARD_BAND = 700,
    DN_PROJECT_MIN_NEAR = 4 * DN_PROJECT_NUMERATOR, /* Nearer, the reciprocal would overflow. */
};

enum { DN_ROW_Z, DN_ROW_X, DN_ROW_Y }; /* z is first, so that its division overlaps the others. */

/*
 * row = rows[i] . vertex + offsets[i], in exact integers, and then
 * screen x = floor(DN_PROJECT_NUMERATOR * x / z). The focal length is part of the x and y rows.
 * Equal sums give equal pixels, whichever kernel or CPU works them out.
 */
typedef struct DnProjector {
    int16_t rows[3][3];
    int32_t offsets[3];
    int32_t near;      /* As z; at least DN_PROJECT_MIN_NEAR. */
    int32_t guard;     /* Pixels, from the view's seen_width up to DN_GUARD_BAND. */
    int32_t lens_rate; /* The view's. */
} DnProjector;

_Static_assert(offsetof(DnProjector, offsets) == DN_PROJECTOR_OFFSETS, "as the loop has it");

/*
 * For vertices that lie at origin + vertex * 2^unit_log2 in the world's 16.16 metres. z then counts
 * 1/16384 of a vertex unit, and `depth` fours of them. Sums wrap, so only vertices within 131,071
 * units of the camera come out right; `origin` may be anywhere.
 */
void dn_projector_for_world(DnProjector *out, const DnView *view, DnVec3 origin, int unit_log2);

/* The linter's compiler knows no SH-2 registers. */
#ifdef __clang__
#define DN_IN_REGISTER(name)
#else
#define DN_IN_REGISTER(name) __asm__(name)
#endif

/* dn_project without the lens. The loop saves no register: its callers have saved them already. */
DN_INLINE void dn_project_straight(const DnProjector *projector, const DnMeshVector *in, int count,
                                   DnVertex *out)
{
    extern void dn_project_loop(void);
    register const DnProjector *r4 DN_IN_REGISTER("r4") = projector;
    register const DnMeshVector *r5 DN_IN_REGISTER("r5") = in;
    register int r6 DN_IN_REGISTER("r6") = count;
    register DnVertex *r7 DN_IN_REGISTER("r7") = out;
    register void (*r0)(void) DN_IN_REGISTER("r0") = dn_project_loop;
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r4), "+r"(r5), "+r"(r6), "+r"(r7)
                     :
                     : "r1", "r2", "r3", "r8", "r9", "r10", "r11", "r12", "pr", "t", "mach", "macl",
                       "memory");
}

/* The same for the sums of two keys' vertices. `rows` has three numbers for each key, in turn. */
DN_INLINE void dn_project_keys(const DnProjector *projector, const int16_t *rows, const void *from,
                               const void *to, int count, DnVertex *out)
{
    extern void dn_project_keys_loop(void);
    register const int16_t *r3 DN_IN_REGISTER("r3") = rows;
    register const DnProjector *r4 DN_IN_REGISTER("r4") = projector;
    register const void *r5 DN_IN_REGISTER("r5") = from;
    register int r6 DN_IN_REGISTER("r6") = count;
    register DnVertex *r7 DN_IN_REGISTER("r7") = out;
    register const void *r13 DN_IN_REGISTER("r13") = to;
    register void (*r0)(void) DN_IN_REGISTER("r0") = dn_project_keys_loop;
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r3), "+r"(r4), "+r"(r5), "+r"(r6), "+r"(r7), "+r"(r13)
                     :
                     : "r1", "r2", "r8", "r9", "r10", "r11", "r12", "pr", "t", "mach", "macl",
                       "memory");
}

/* Puts 1 or more vertices through a fisheye. */
void dn_project_bend(int32_t lens_rate, DnVertex *vertex, int count);

/*
 * Projects 1 or more vertices that are all beyond the near plane and inside the guard band. Leaves
 * `outcode` undefined. It reads one vertex past the last. Keep `projector` and `out` in the
 * worker's on-chip RAM.
 */
DN_INLINE void dn_project(const DnProjector *projector, const DnMeshVector *in, int count,
                          DnVertex *out)
{
    dn_project_straight(projector, in, count, out);
    if (projector->lens_rate)
        dn_project_bend(projector->lens_rate, out, count);
}

typedef struct DnOutcodes {
    uint16_t any, all; /* The OR and the AND over all the vertices. */
} DnOutcodes;

/* The same for vertices anywhere, with their outcodes. */
DnOutcodes dn_project_checked(const DnProjector *projector, const DnView *view,
                              const DnMeshVector *in, int count, DnVertex *out);

/* A vertex before the division, for clipping and subdividing. */
DnVec3 dn_project_transform(const DnProjector *projector, const DnMeshVector *in);

/* Finishes one such point exactly as dn_project_checked would. */
DnVertex dn_project_point(const DnProjector *projector, const DnView *view, DnVec3 point);

/* The vertex at a byte offset, which is how faces name their corners. */
DN_INLINE DnVertex *dn_vertex_at(DnVertex *vertices, int offset)
{
    return (DnVertex *)((char *)vertices + offset);
}

/* `start` plus the dot product of two vectors of three. Leaves both pointers past them. */
DN_INLINE int32_t dn_mac3(int32_t start, const int16_t **a, const int16_t **b)
{
    int32_t sum;
    __asm__ volatile("lds %3, macl\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "mac.w @%1+, @%2+\n\t"
                     "sts macl, %0"
                     : "=r"(sum), "+&r"(*a), "+&r"(*b)
                     : "r"(start)
                     : "mach", "macl", "memory");
    return sum;
}

DN_INLINE int32_t dn_mul_high(int32_t a, int32_t b)
{
    /* The compiler sometimes makes three multiplications of this. */
    int32_t high;
    __asm__("dmuls.l %1, %2\n\tsts mach, %0" : "=r"(high) : "r"(a), "r"(b) : "mach", "macl");
    return high;
}

DN_INLINE DnFixed dn_dot3(const DnFixed *a, const DnFixed *b)
{
    return dn_fixed_from_wide(dn_dot3_wide(a, b));
}

/* Starts the division by z. The low word only spares gfx/project_loop.S a register. */
DN_INLINE void dn_project_start(int32_t z)
{
    dn_divu_start(DN_PROJECT_NUMERATOR, DN_PROJECT_NUMERATOR, z);
}

/* Leaves `row` at the next one. */
DN_INLINE int32_t dn_project_row(int32_t offset, const int16_t **row, const DnMeshVector *vertex)
{
    const int16_t *coordinates = &vertex->x;
    return dn_mac3(offset, row, &coordinates);
}

/* dn_project_transform, in line. */
DN_INLINE void dn_project_rows(const DnProjector *projector, const DnMeshVector *in, DnVec3 *out)
{
    const int16_t *row = projector->rows[0];
    out->z = dn_project_row(projector->offsets[DN_ROW_Z], &row, in);
    out->x = dn_project_row(projector->offsets[DN_ROW_X], &row, in);
    out->y = dn_project_row(projector->offsets[DN_ROW_Y], &row, in);
}

/* By the side planes, which go on behind the eye. `seen` is a packed point. */
uint32_t dn_project_side_outcode(int32_t x, int32_t y, int32_t z, uint32_t seen);

DN_INLINE uint32_t dn_axis_outcode(int32_t pixel, int32_t half, int32_t guard, uint32_t low_code)
{
    if (DN_LIKELY((uint32_t)(pixel + half) < (uint32_t)(2 * half)))
        return 0;
    if (pixel < 0)
        return pixel < -guard ? low_code | DN_OUT_RANGE : low_code;
    return pixel > guard ? low_code << 1 | DN_OUT_RANGE : low_code << 1;
}

/* Takes the quotient that dn_project_start began, and returns the outcode. Before any lens. */
DN_INLINE uint32_t dn_project_finish(const DnProjector *projector, int32_t seen_width,
                                     int32_t seen_height, DnVec3 point, int32_t reciprocal,
                                     uint32_t *xy)
{
    if (DN_UNLIKELY(point.z < projector->near))
        return DN_OUT_NEAR | dn_project_side_outcode(point.x, point.y, point.z,
                                                     dn_pack_point(seen_width, seen_height));
    int32_t x = dn_mul_high(point.x, reciprocal), y = dn_mul_high(point.y, reciprocal);
    *xy = dn_pack_point(x, y);
    return dn_axis_outcode(x, seen_width, projector->guard, DN_OUT_LEFT) |
           dn_axis_outcode(y, seen_height, projector->guard, DN_OUT_TOP);
}
