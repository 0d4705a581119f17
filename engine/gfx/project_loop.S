/*
 * The loop of dn_project: 47 cycles a vertex, where GCC's was 54. It is laid out in longwords. A
 * load or store in the second half of one delays the next fetch, so they come first.
 *
 * In: r4 the DnProjector, r5 the vertices, r6 their count, r7 where to put them.
 * Changes r0 to r12.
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

#define DVSR 0
#define DVDNTH 16
#define DVDNTL 20

/* Moves `row` and `vertex` on. */
.macro dot offset, result
    lds     \offset, macl
    mac.w   @row+, @vertex+
    mac.w   @row+, @vertex+
    mac.w   @row+, @vertex+
    sts     macl, \result
.endm

    .section .hot.mesh, "ax"
    .balign 16
    .global _dn_project_loop
    .type _dn_project_loop, @function
_dn_project_loop:
    mov.l   @(DN_PROJECTOR_OFFSETS, row), offset_z
    mov     #-1, divider
    mov.l   @(DN_PROJECTOR_OFFSETS + 4, row), offset_x
    shll8   divider
    mov.l   @(DN_PROJECTOR_OFFSETS + 8, row), offset_y
    mov     #DN_PROJECT_NUMERATOR >> 8, numerator
    dot     offset_z, z
    shll8   numerator
    mov.l   z, @(DVSR, divider)
    add     #-6, vertex
    mov.l   numerator, @(DVDNTH, divider)
    add     #-4, out
    mov.l   numerator, @(DVDNTL, divider)
    nop

1:  dot     offset_x, x
    add     #-6, vertex
    dot     offset_y, y
    add     #-18, row
    dot     offset_z, next_z
    add     #-6, vertex

    mov.l   z, @(8, out)                /* The depth is its high half. */
    dt      count
    mov.l   @(DVDNTL, divider), reciprocal
    add     #4, out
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
    mov.l   y, @out
    bf/s    1b
    add     #4, out

    rts
    mov.l   @(DVDNTL, divider), r0      /* The divider must be idle before its next use. */
    .size _dn_project_loop, . - _dn_project_loop
