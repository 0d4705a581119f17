/*
 * Lists the faces of a cluster that show. GCC's loops took half as long again. Faces that need a
 * closer look are only marked.
 *
 * In: r4 the DnCullLoop. Out: r9 the end of its `out`. Changes every register but r4 and r15.
 */
#include "gfx/level/loops.h"

#define entry r1
#define at_a r2
#define at_c r3
#define loop r4
#define order r5
#define count r6
#define facings r7
#define wanted r8
#define out r9
#define spare r10
#define at_b r11
#define depths r12
#define at_d r13
#define area r14

/* How far the cluster reaches. */
#define INSIDE 0
#define CLIPPED 1
#define CHECKED 2 /* It may cross the near plane, or leave VDP1's range. */

.macro each_corner operation, operand
    \operation \operand, at_a
    \operation \operand, at_b
    \operation \operand, at_c
    \operation \operand, at_d
.endm

.macro combine_corners operation, result
    mov     at_a, \result
    \operation at_b, \result
    \operation at_c, \result
    \operation at_d, \result
.endm

.macro cull_loop name, reach, group
    .section .hot.\group, "ax"
    .balign 16
    .global _dn_level_cull_\name
    .type _dn_level_cull_\name, @function
_dn_level_cull_\name:
    mov.l   @(DN_CULL_ORDER, loop), order
    mov.l   @(DN_CULL_COUNT, loop), count
    mov.l   @(DN_CULL_FACINGS, loop), facings
    mov.l   @(DN_CULL_WANTED, loop), wanted
    mov.l   @(DN_CULL_OUT, loop), out

1:  mov.b   @order+, r0
    mov.b   @(r0, facings), spare
    mov     r0, entry
    tst     wanted, spare
    bf/s    3f
    shll2   entry
2:  dt      count
    bf      1b
    rts
    nop

3:  mov.l   @(DN_CULL_FACES, loop), at_d
    shll2   entry
    mov.l   @(DN_CULL_MIDDLE_VERTEX, loop), r0
    add     entry, at_d
    mov.b   @at_d+, spare
    mov.b   @at_d+, at_b
    mov.b   @at_d+, depths
    shll2   spare
    mov.b   @at_d, at_d
    shll2   at_b
    shll2   depths
    shll2   at_d
    mov.l   @(r0, spare), at_a
    mov.l   @(r0, depths), at_c
    add     #4, r0
    mov.l   @(r0, spare), spare
    mov.l   @(r0, depths), depths
.if \reach == CHECKED
    mov.l   @(r0, at_b), area
    mov.l   @(r0, at_d), r0
    lds     r0, macl
    and     area, r0
    and     spare, r0
    and     depths, r0
    cmp/pz  r0
    bf      2b                          /* All are behind the eye. */
    mov.l   @(DN_CULL_LEAST_Z, loop), r0
    cmp/ge  r0, area
    bf/s    8f
    cmp/ge  r0, spare
    bf/s    8f
    cmp/ge  r0, depths
    bf/s    8f
    sts     macl, area
    cmp/ge  r0, area
    bf/s    8f
    mov.l   @(DN_CULL_MIDDLE_VERTEX, loop), r0
.else
    add     #-4, r0
.endif
    mov.l   @(DN_CULL_BAND_END, loop), area
    add     spare, depths
    mov.l   @(r0, at_b), at_b
    cmp/hs  area, depths
    mov.l   @(r0, at_d), at_d
    bt      2b

    /* Twice the area, from the diagonals. MULS.W reads only the low halves. */
    swap.w  at_b, spare
    swap.w  at_d, r0
    sub     spare, r0
    mov     at_c, spare
    sub     at_a, spare
    muls.w  r0, spare
    swap.w  at_a, spare
    swap.w  at_c, r0
    sub     spare, r0
    mov     at_d, spare
    sub     at_b, spare
    sts     macl, area
    muls.w  r0, spare
    mov.l   @(DN_CULL_HALF_SCREEN, loop), r0
    sts     macl, spare
    sub     spare, area
    cmp/pl  area
    bf      2b

.if \reach != INSIDE
    /* x and y are tested at once, by their signs, to within a pixel. */
    each_corner add, r0
    combine_corners or, spare
    add     r0, r0
    each_corner sub, r0
    combine_corners and, r0
    not     r0, r0
    or      r0, spare
    mov.l   @(DN_CULL_SIGNS, loop), r0
    tst     r0, spare
    bf      6f
.endif
    mov.l   @(DN_CULL_SUSPECT_AREA, loop), spare
4:  mov.l   @(DN_CULL_BAND_START, loop), r0
    cmp/hi  r0, depths
    bt/s    7f
    cmp/gt  spare, area
    bt      8f
5:  mov.w   entry, @out
    dt      count
    bf/s    1b
    add     #2, out
    rts
    nop

/* In the fading band. */
7:  mov.l   @(DN_CULL_BAND_SCALE, loop), spare
    sub     r0, depths
    shlr16  depths
    mul.l   spare, depths
    mov     #DN_ENTRY_FADING >> 8, spare
    sts     macl, r0
    swap.w  r0, r0
    and     #DN_ENTRY_BLEND_STEP >> 8, r0
    or      spare, r0
    swap.b  r0, r0
    extu.w  r0, r0
    bf/s    5b
    or      r0, entry

8:  mov     #DN_ENTRY_TO_DIVIDE >> 8, r0
    shll8   r0
    mov.l   r0, @(DN_CULL_HAS_SUSPECTS, loop)
    bra     5b
    or      r0, entry

.if \reach != INSIDE
/* A corner is off the screen. Are all past one side? */
6:  combine_corners or, spare
    not     spare, spare
    tst     r0, spare
    mov.l   @(DN_CULL_HALF_SCREEN, loop), spare
    bf/s    9f
    add     spare, spare
    each_corner add, spare
    combine_corners and, spare
    tst     r0, spare
    bf/s    9f
    add     #DN_ENTRY_AT_EDGE, entry
    bra     4b
.if \reach == CHECKED
    mov     #0, spare
.else
    mov.l   @(DN_CULL_REVERSIBLE_AREA, loop), spare
.endif
9:  bra     2b
    nop
.endif
    .size _dn_level_cull_\name, . - _dn_level_cull_\name
.endm

cull_loop inside, INSIDE, level
cull_loop clipped, CLIPPED, level
cull_loop checked, CHECKED, level_checked
