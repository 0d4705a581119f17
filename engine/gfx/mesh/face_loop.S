/*
 * The face loops: each shown face becomes a command, threaded into its depth bucket. They need more
 * registers than GCC can find, and its spills went over the shared bus: 146 cycles for a flat quad.
 *
 * A store holds the bus for up to six cycles, but the CPU waits only if it has another to make, so
 * the stores are spread among the rest. Loads and stores come first in their longword of code.
 *
 * In: r4 the DnFaceLoop, r5 the count of faces, at least 1. Changes every register but r15.
 */
#include "gfx/loops.h"

#define face r1
#define command r5
#define shown r6
#define vertices r7
#define faces r8
#define control_address r9
#define count r10
#define scale r11
#define buckets r12
#define table r13
#define table_address r14
#define face_shades r13 /* The flat loop has no tables. */
#define tops r14
/* The sort key's offset waits in pr, and the mode bits in mach. */

/* DnCommandWords. */
#define MODE_COLOUR 4
#define TEXTURE_SIZE 8
#define CORNER_A 12
#define CORNER_B 16
#define CORNER_C 20
#define CORNER_D 24
#define GOURAUD 28

/* What a loop does about light. */
#define PLAIN 0
#define FLAT 1   /* Adds the face's shade to its colour. */
#define TABLED 2 /* Points to a table that the caller fills. */
#define SMOOTH 3 /* Fills the table from the vertices. */

.macro face_loop name, light, textured
    .section .hot.mesh_\name, "ax"
    .balign 16
    .global _dn_face_loop_\name
    .type _dn_face_loop_\name, @function
_dn_face_loop_\name:
    sts.l   pr, @-r15
    mov     r5, count
    mov.l   @(DN_LOOP_OFFSET, r4), r0
    mov     #0xC0 - 0x100, vertices
    mov.l   @(DN_LOOP_MODE, r4), r1
    shll16  vertices
    mov.l   @(DN_LOOP_COMMAND, r4), command
    shll8   vertices
    mov.l   @(DN_LOOP_CONTROL_ADDRESS, r4), control_address
    lds     r0, pr
    mov.l   @(DN_LOOP_SHOWN, r4), shown
    lds     r1, mach
    mov.l   @(DN_LOOP_FACES, r4), faces
    add     #-32, command
    mov.l   @(DN_LOOP_SCALE, r4), scale
    add     #-4, control_address
    mov.l   @(DN_LOOP_BUCKETS, r4), buckets
.if \light == FLAT
    mov     #0x42, tops
    mov.l   @(DN_LOOP_FACE_SHADES, r4), face_shades
    shll8   tops
    add     #0x10, tops
.elseif \light != PLAIN
    mov.l   @(DN_LOOP_TABLE, r4), table
    mov.l   @(DN_LOOP_TABLE_ADDRESS, r4), table_address
.endif

    .balignw 4, 0x0009
1:  mov.w   @shown+, face
    add     #32, command
    add     #4, control_address
    add     faces, face
    mov.w   @face+, r2
    mov.w   @face+, r0
    add     vertices, r2
    add     vertices, r0
    mov.l   @r2+, r3
    mov.l   @r2, r4                     /* A's depth and shade. */
    mov.l   r3, @(CORNER_A, command)
    mov.w   @face+, r2
    mov.l   @r0+, r3
    add     vertices, r2
.if \light == SMOOTH
    mov.l   @r0, r0
    mov.l   r3, @(CORNER_B, command)
    shll16  r0
    xtrct   r4, r0
    mov.l   @r2+, r3
    mov.l   @r2, r2
    mov.l   r0, @table
    add     #4, table
.else
    mov.l   r3, @(CORNER_B, command)
    mov.l   @r2+, r3
    mov.l   @r2, r2                     /* C's. */
    nop
.endif
    mov.w   @face+, r0
    add     r2, r4                      /* The shades can only carry a step of depth. */
    mov.l   r3, @(CORNER_C, command)
    shlr16  r4
    add     vertices, r0
    mul.l   scale, r4
    mov.l   @r0+, r3
    sts     pr, r4
    mov.l   r3, @(CORNER_D, command)
    sts     macl, r3
.if \light == SMOOTH
    mov.l   @r0, r0
    add     r3, r4
    shll16  r0
    xtrct   r2, r0
    mov.l   r0, @table
    shlr16  r4
.else
    add     r3, r4
    shlr16  r4
.endif
    mov.l   @face+, r3
    sts     mach, r0
    shll2   r4
    or      r0, r3
.if \light == FLAT
    sub     faces, face
    shlr2   face
    shlr    face                        /* 1 more than the shade's offset, which the base lacks. */
    mov     face, r0
    mov.w   @(r0, face_shades), r2
    mov     r3, r0
    sub     tops, r0
    add     r2, r0                      /* Right unless a channel overflows. */
    mov     r3, face
    xor     r0, face
    xor     r3, r2
    or      r2, face
    xor     r2, face
    tst     tops, face
    bf      4f
5:  add     buckets, r4
    mov.l   r0, @(MODE_COLOUR, command)
.else
    mov.l   r3, @(MODE_COLOUR, command)
    add     buckets, r4
.endif
    mov.l   @r4, r2                     /* The bucket's first and last. */
.if \light >= TABLED
    mov     table_address, r0
    add     #1, table_address
    add     #4, table
    mov.w   r0, @(GOURAUD, command)
.endif
    swap.w  control_address, r3
    mov.w   control_address, @r4
    tst     r2, r2
    xtrct   r3, r2
    bt      3f
.if \textured
2:  mov.l   r2, @command
    dt      count
    mov.l   @face, r3
    bf/s    1b
    mov.l   r3, @(TEXTURE_SIZE, command)
.else
2:  dt      count
    bf/s    1b
    mov.l   r2, @command
.endif
    lds.l   @r15+, pr
    rts
    nop

3:  add     #2, r4                      /* The first in a bucket is drawn last. */
    bra     2b
    mov.w   control_address, @r4

.if \light == FLAT
/*
 * dn_add_shade where a channel overflows. r3 is the colour, r2 the colour xor the shade, and r0
 * their sum less `tops`. Of the two top bits and the carry into them, none set is too dark and all
 * is too bright.
 */
4:  and     tops, r2                    /* Just one top bit. */
    and     tops, r3
    or      r2, r3
    xor     r2, r3                      /* Both. */
    add     tops, r0
    sub     r2, r0
    sub     r3, r0
    sub     r3, r0                      /* The low bits' sum, with carries in the top bits. */
    mov     r3, face
    and     r0, face                    /* All. */
    or      r2, r3
    or      r0, r3
    and     tops, r3                    /* Any. */
    xor     r2, r0
    xor     r3, r0                      /* A top bit is now set where just two are. */
    xor     tops, r3
    mov     r3, r2
    shlr2   r2
    shlr2   r2
    sub     r2, r3
    or      r3, r0
    xor     r3, r0                      /* Where none is, the low bits are cleared. */
    mov     face, r2
    shlr2   r2
    shlr2   r2
    add     face, face
    sub     r2, face
    bra     5b
    or      face, r0
.endif
    .size _dn_face_loop_\name, . - _dn_face_loop_\name
.endm

face_loop plain, PLAIN, 1
face_loop flat, FLAT, 0
face_loop tabled, TABLED, 1
face_loop smooth, SMOOTH, 0
face_loop smooth_textured, SMOOTH, 1
