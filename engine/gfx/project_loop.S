/*
 * The loop of dn_project: 47 cycles a vertex, where GCC's was 54. It is laid out in longwords. A
 * load or store in the second half of one delays the next fetch, so they come first.
 *
 * In: r4 the DnProjector, r5 the vertices, r6 their count, r7 where to put them.
 * For two keys, also r13 the second key's vertices and r3 rows of six, to take the projector's place.
 * Changes r0 to r12, and that r13.
 */
#include "gfx/loops.h"

#define x r0
#define y r1
#define z r2
#define reciprocal r2
#define next_z r3
#define row r4
#define vertex r5
#define count r6
#define out r7
#define offset_z r8
#define offset_x r9
#define offset_y r10
#define divider r11
#define numerator r12
#define other r13

#define DVSR 0
#define DVDNTH 16
#define DVDNTL 20

/* Moves `row` and the vertices on. */
.macro dot offset, result, keyed
    lds     \offset, macl
    mac.w   @row+, @vertex+
    mac.w   @row+, @vertex+
    mac.w   @row+, @vertex+
.if \keyed
    mac.w   @row+, @other+
    mac.w   @row+, @other+
    mac.w   @row+, @other+
.endif
    sts     macl, \result
.endm

.macro step_back keyed
    add     #-6, vertex
.if \keyed
    add     #-6, other
.endif
.endm

.macro project_loop name, group, keyed
    .section .hot.\group, "ax"
    .balign 16
    .global \name
    .type \name, @function
\name:
    mov.l   @(DN_PROJECTOR_OFFSETS, row), offset_z
    mov     #-1, divider
    mov.l   @(DN_PROJECTOR_OFFSETS + 4, row), offset_x
    shll8   divider
    mov.l   @(DN_PROJECTOR_OFFSETS + 8, row), offset_y
    mov     #DN_PROJECT_NUMERATOR >> 8, numerator
.if \keyed
    mov     r3, row
.endif
    dot     offset_z, z, \keyed
    shll8   numerator
    mov.l   z, @(DVSR, divider)
    step_back \keyed
    mov.l   numerator, @(DVDNTH, divider)
    add     #-8, out
    mov.l   numerator, @(DVDNTL, divider)

    .balignw 4, 0x0009
1:  dot     offset_x, x, \keyed
    step_back \keyed
    dot     offset_y, y, \keyed
    add     #-18 - 18 * \keyed, row
    dot     offset_z, next_z, \keyed
    step_back \keyed
    .balignw 4, 0x0009

    mov.l   z, @(12, out)               /* The depth is its high half. */
    dt      count
    mov.l   @(DVDNTL, divider), reciprocal
    add     #8, out
    mov.l   next_z, @(DVSR, divider)
    dmuls.l reciprocal, y
    mov.l   numerator, @(DVDNTH, divider)
    sts     mach, y
    mov.l   numerator, @(DVDNTL, divider)
    dmuls.l reciprocal, x
    shll16  y
    mov     next_z, z
    sts     mach, x
    xtrct   x, y
    bf/s    1b
    mov.l   y, @out

    rts
    mov.l   @(DVDNTL, divider), r0      /* The divider must be idle before its next use. */
    .size \name, . - \name
.endm

project_loop _dn_project_loop, mesh, 0
project_loop _dn_project_keys_loop, model, 1
