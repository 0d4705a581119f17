/*
 * Writes a command for each listed face of a cluster. GCC's loop spilled over the shared bus, and
 * took 300 cycles a face. Only words that VDP1 will read are stored, spread among the rest.
 *
 * In: r4 the DnClusterJob, r5 entries of its `visible`, r6 their count, at least 1. Moves the job's
 * `room` on. Changes every register but r4 and r15.
 */
#include "gfx/level/loops.h"

#define face r1
#define texture r3
#define job r4
#define list r5
#define count r6
#define command r7
#define table r8
#define entry r9
#define at_a r10
#define at_b r11
#define at_c r12
#define at_d r13
#define mode r14
#define look r11 /* After corner B: DnLevelFace's paint, shade and flags. */
#define span r13 /* After corner D. */

/* DnCommandWords. */
#define MODE_COLOUR 4
#define TEXTURE_SIZE 8
#define CORNER_A 12
#define CORNER_B 16
#define CORNER_C 20
#define CORNER_D 24
#define GOURAUD_ENTRY 28 /* VDP1 ignores the low half, where the entry is kept. */

#define CMD_TEXTURED_QUAD 2
#define CMD_POLYGON 4
#define FLIPPED 0x10
#define MODE_GOURAUD 4

    .section .hot.level, "ax"
    .balign 16
    .global _dn_level_face_loop
    .type _dn_level_face_loop, @function
_dn_level_face_loop:
    mov.l   @(DN_JOB_COMMANDS, job), command
    mov.l   @(DN_JOB_TABLES, job), table

1:  mov.w   @list+, entry
    mov     #DN_ENTRY_OFFSET >> 4, face
    mov.l   @(DN_JOB_FACES, job), r2
    shll2   face
    shll2   face
    and     entry, face
    mov.l   middle_vertex, r0
    add     r2, face
    mov.b   @face+, at_a
    mov.b   @face+, at_b
    mov.b   @face+, at_c
    shll2   at_a
    mov.b   @face+, at_d
    shll2   at_b
    mov.l   @(r0, at_a), at_a
    shll2   at_c
    mov.l   @(r0, at_b), at_b
    shll2   at_d
    mov.l   at_a, @(CORNER_A, command)
    mov.l   @(r0, at_c), at_c
    mov.l   @(r0, at_d), at_d
    mov     entry, r0
    and     #DN_ENTRY_AT_EDGE, r0
    mov.l   @(r0, job), mode
    mov.l   at_b, @(CORNER_B, command)
    mov.l   @face+, look
    mov.l   @(DN_JOB_FACE_MODES, job), r2
    exts.b  look, r0
    mov.l   at_c, @(CORNER_C, command)
    and     r0, r2
    or      r2, mode
    shll16  mode
    cmp/pz  look
    swap.w  look, texture
    bf/s    6f
    mov.l   at_d, @(CORNER_D, command)

    and     #FLIPPED, r0
    extu.w  texture, texture
    mov.l   @(DN_JOB_TEXTURES, job), r2
    shll2   texture
    or      #CMD_TEXTURED_QUAD, r0
    add     texture, r2
    mov.l   @r2+, texture
    shll16  r0
    mov.l   r0, @command
    swap.b  look, r0
    mov.l   @(DN_JOB_SHADE_TABLES, job), span
    extu.b  r0, r0
    shll2   r0
    add     span, r0
    or      r0, mode

    /* The largest mipmap that is not much wider than the quad: a console pays for each texel. */
    mov.w   size_has_mipmap, r0
    sub     at_a, at_c                        /* Right to within a pixel. */
    tst     r0, texture
    bt/s    3f
    exts.w  at_c, span
    cmp/pz  span
    bt/s    8f
    swap.w  at_c, at_c
    neg     span, span
8:  exts.w  at_c, at_c
    cmp/pz  at_c
    bt      8f
    neg     at_c, at_c
8:  mov.l   @(DN_JOB_MIPMAP_SCALE, job), at_a
    add     at_c, span
    mulu.w  at_a, span
    mov.w   size_width, at_c
    sts     macl, span
2:  mov     texture, at_a
    and     at_c, at_a
    cmp/hi  span, at_a
    bf      3f
    mov.l   @r2+, texture
    tst     r0, texture
    bf      2b
3:  mov.l   texture, @(TEXTURE_SIZE, command)

4:  mov.w   entry_blend, r2
    swap.w  mode, r0
    tst     r2, entry
    bf/s    7f
    tst     #MODE_GOURAUD, r0
    bt/s    5f
    mov.l   mode, @(MODE_COLOUR, command)
    mov.l   @(DN_JOB_TABLE_ADDRESS, job), r0
    shll16  entry
    mov.l   @face+, r2
    xtrct   r0, entry
    mov.l   r2, @table
    add     #1, r0
    mov.l   r0, @(DN_JOB_TABLE_ADDRESS, job)
    add     #8, table
    mov.l   @face, r3
    mov     table, r2
    mov.l   r3, @-r2
5:  dt      count
    mov.l   entry, @(GOURAUD_ENTRY, command)
    bf/s    1b
    add     #32, command
    mov.l   command, @(DN_JOB_COMMANDS, job)
    rts
    mov.l   table, @(DN_JOB_TABLES, job)

/* Without a texture. */
6:  mov     #CMD_POLYGON, r0
    extu.w  texture, texture
    shll16  r0
    or      texture, mode
    bra     4b
    mov.l   r0, @command

/* Only palette pixels can blend with VDP2's layers, and they cannot be Gouraud shaded. */
7:  mov.l   fading_modes, r3
    and     entry, r2
    swap.b  look, r0
    and     r3, mode
    mov.l   @(DN_JOB_FAR_COLOURS, job), r3
    extu.b  r0, r0
    cmp/pz  look
    bf/s    9f
    add     r0, r3
    mov.l   @(DN_JOB_FAR_BANKS, job), r3
    add     r0, r0
    mov.w   @(r0, r3), r3
9:  or      r2, mode
    or      r3, mode
    bra     5b
    mov.l   mode, @(MODE_COLOUR, command)

size_has_mipmap:
    .word   DN_SIZE_HAS_MIPMAP
size_width:
    .word   DN_SIZE_WIDTH
entry_blend:
    .word   DN_ENTRY_BLEND
    .balign 4
middle_vertex:
    .long   DN_MIDDLE_VERTEX_ADDRESS
fading_modes:
    .long   DN_FADING_MODES
    .size _dn_level_face_loop, . - _dn_level_face_loop
