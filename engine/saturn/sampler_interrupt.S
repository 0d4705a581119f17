/* One sample. In assembly because C cannot reach the interrupted address. */
#include "format/samples.h"
#include "saturn/sampler.h"

#define BCR1 -32
#define BCR1_SLAVE_HIGH_BYTE 0x80
#define RING_LATE 4
#define RING_PC (RING_LATE + DN_SAMPLES_RING_SIZE)
#define RING_SIZE (RING_PC + 4 * DN_SAMPLES_RING_SIZE)
#define MASTER_RING (0x20000000 + DN_SAMPLES_ADDRESS + 4)

        .section .text.dn_sampler_interrupt, "ax"
        .balign 16
        .global _dn_sampler_interrupt
        .type   _dn_sampler_interrupt, @function
_dn_sampler_interrupt:
        mov.l   r0, @-r15
        mov.l   r1, @-r15
        mov.l   r2, @-r15
        mov.l   r3, @-r15
        mov     #BCR1, r0
        mov.l   @r0, r0
        swap.b  r0, r0
        tst     #BCR1_SLAVE_HIGH_BYTE, r0
        mov.l   .Lmaster_ring, r1
        bt      1f
        mov.l   .Lslave_ring, r1
1:      mov.l   @r1, r2                 /* n */
        mov.w   .Lwatchdog, r3

        mov.b   @(1, r3), r0            /* Ticks since the timer ran out. */
        extu.b  r2, r3                  /* The ring has 256 entries. */
        add     r1, r3
        mov.b   r0, @(RING_LATE, r3)

        mov.w   .Lwatchdog, r3
        mov.b   @r3, r0                 /* The overflow flag clears only once it has been read. */
        mov.w   .Lcontrol, r0
        mov.w   r0, @r3
        mov     r2, r0
        not     r0, r0
        and     #DN_SAMPLES_TICKS_MASK, r0
        mov.w   .Llongest_wait, r3
        add     r3, r0
        mov.w   .Lwatchdog, r3
        mov.w   r0, @r3

        extu.b  r2, r0
        shll2   r0
        mov.w   .Lring_pc, r3
        add     r3, r0
        mov.l   @(16, r15), r3
        mov.l   r3, @(r0, r1)
        add     #1, r2
        mov.l   r2, @r1

        mov.l   @r15+, r3
        mov.l   @r15+, r2
        mov.l   @r15+, r1
        mov.l   @r15+, r0
        rte
        nop

        .balign 4
.Lmaster_ring:  .long MASTER_RING
.Lslave_ring:   .long MASTER_RING + RING_SIZE
.Lwatchdog:     .word SH2_WATCHDOG & 0xFFFF
.Lcontrol:      .word SH2_WATCHDOG_CONTROL_KEY + SH2_WATCHDOG_RUN_AT_256
.Llongest_wait: .word SH2_WATCHDOG_COUNT_KEY + 256 - DN_SAMPLES_TICKS(DN_SAMPLES_TICKS_MASK)
.Lring_pc:      .word RING_PC
        .size   _dn_sampler_interrupt, . - _dn_sampler_interrupt
