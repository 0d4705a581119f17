/* Where each CPU enters the program, and every way in which it can be interrupted. */
#include "format/memory_map.h"

#define SR_MASK_ALL 0xF0
#define CCR 0xFFFFFE92
#define CCR_PURGE 0x10
#define CCR_ENABLE 0x01
#define STACK_MARGIN 1024 /* Room for the frame about to be made, and for interrupts. */
#define BCR1 -32
#define BCR1_SLAVE_HIGH_BYTE 0x80

/* For the linker script. */
        .global dn_program_address, dn_high_arena_end, dn_low_ram_start, dn_low_arena_end
        .set    dn_program_address, DN_PROGRAM_ADDRESS
        .set    dn_high_arena_end, DN_HIGH_ARENA_END
        .set    dn_low_ram_start, DN_LOW_RAM_START
        .set    dn_low_arena_end, DN_LOW_ARENA_END

        .macro  function name
        .global \name
        .type   \name, @function
\name:
        .endm

        .macro  mask_interrupts
        mov     #SR_MASK_ALL - 256, r0
        extu.b  r0, r0
        ldc     r0, sr
        .endm

/* Sets T on the master. */
        .macro  test_master
        mov     #BCR1, r0
        mov.l   @r0, r0
        swap.b  r0, r0
        tst     #BCR1_SLAVE_HIGH_BYTE, r0
        .endm

        .section .start, "ax"

        function _dn_start
        mask_interrupts
        mov.l   .Lmaster_stack, r15
        mov.l   .Lmaster_main, r2
        bra     .Lenter
        nop

        function _dn_slave_start
        mask_interrupts
        mov.l   .Lslave_stack, r15
        mov.l   .Lslave_main, r2
.Lenter:
        /* The cache may hold whatever was here before the program was loaded. */
        mov.l   .Lccr, r1
        mov     #0, r0
        mov.b   r0, @r1
        mov     #CCR_PURGE, r0
        mov.b   r0, @r1
        mov     #CCR_ENABLE, r0
        mov.b   r0, @r1
        mova    .Lvectors, r0
        ldc     r0, vbr
        jmp     @r2
        nop

        .balign 4
.Lmaster_stack: .long DN_MASTER_STACK_TOP
.Lslave_stack:  .long DN_SLAVE_STACK_TOP
.Lmaster_main:  .long _dn_master_main
.Lslave_main:   .long _dn_slave_main
.Lccr:          .long CCR

        .macro  vectors count, target
        .rept   \count
        .long   \target
        .endr
        .endm

.Lvectors:
        vectors 4, .Lexception_0        /* Resets, which the CPU takes from ROM. */
        vectors 2, .Lexception_4        /* An illegal instruction. */
        vectors 3, .Lexception_6        /* An illegal instruction after a branch. */
        vectors 1, .Lexception_9        /* A misaligned address. */
        vectors 1, .Lexception_10       /* The same from the SH-2's DMA controller. */
        vectors 1, .Lreset_button
        vectors 20, .Lexception_12      /* Breaks, and reserved. */
        vectors 1, .Lexception_32       /* TRAPA. */
        vectors 1, .Lcheck_stack
        vectors 30, .Lexception_32
        .irp    source, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
        .long   .Linterrupt_\source
        .endr
        vectors 1, .Lalarm              /* DN_ALARM_VECTOR */
        vectors 1, _dn_sampler_interrupt /* DN_SAMPLER_VECTOR */
        vectors 16, .Lexception_80      /* Interrupts from the A-bus, which stay masked. */

/* The stack may be the trouble, so the registers go to a fresh one, as a DnRegisters. */
        .irp    vector, 0, 4, 6, 9, 10, 12, 32, 33, 80
.Lexception_\vector:
        ldc     r0, gbr
        bra     .Lexception
        mov     #\vector, r0
        .endr
.Lexception:
        lds     r0, macl
        mask_interrupts
        lds     r15, mach
        test_master
        mov.l   .Lmaster_crash_stack, r15
        bt      1f
        mov.l   .Lslave_crash_stack, r15
1:      sts.l   pr, @-r15
        sts.l   mach, @-r15
        .irp    number, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1
        mov.l   r\number, @-r15
        .endr
        stc.l   gbr, @-r15
        mov.l   .Lcrash_exception, r0
        sts     macl, r4
        jmp     @r0
        mov     r15, r5

/* With -pg, as debug games are compiled, each function begins with TRAPA #33 and 6 idle bytes. */
.Lcheck_stack:
        mov.l   r0, @-r15
        mov.l   @(4, r15), r0
        add     #6, r0
        mov.l   r0, @(4, r15)
        test_master
        mov.l   .Lmaster_stack_limit, r0
        bt      1f
        mov.l   .Lslave_stack_limit, r0
1:      cmp/hs  r0, r15
        bf/s    .Lexception_33
        mov.l   @r15+, r0
        rte
        nop

.Lreset_button:
        mask_interrupts
        mov.l   .Lreset, r0
        jmp     @r0
        nop

        .balign 4
.Lmaster_crash_stack:   .long DN_MASTER_CRASH_STACK_TOP
.Lslave_crash_stack:    .long DN_SLAVE_CRASH_STACK_TOP
.Lmaster_stack_limit:   .long DN_MASTER_STACK_BOTTOM + STACK_MARGIN
.Lslave_stack_limit:    .long DN_SLAVE_STACK_BOTTOM + STACK_MARGIN
.Lcrash_exception:      .long _dn_crash_exception
.Lreset:                .long _dn_bios_reset

        .irp    source, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0
.Linterrupt_\source:
        mov.l   r4, @-r15
        bra     _dn_interrupt_entry
        mov     #\source, r4
        .endr

.Lalarm:
        mov.l   r4, @-r15
        mov.l   r1, @-r15
        mov.l   .Lfield_alarm, r1
        bra     .Lcall
        nop

/* Saves what a C function may change. Rewriting SR also turns MAC's saturation off. */
        function _dn_interrupt_entry
        mov.l   r1, @-r15
        mov.l   .Ldispatch, r1
.Lcall:
        mov.l   r0, @-r15
        mask_interrupts
        .irp    number, 2, 3, 5, 6, 7
        mov.l   r\number, @-r15
        .endr
        sts.l   pr, @-r15
        sts.l   mach, @-r15
        jsr     @r1
        sts.l   macl, @-r15
        lds.l   @r15+, macl
        lds.l   @r15+, mach
        lds.l   @r15+, pr
        .irp    number, 7, 6, 5, 3, 2, 0, 1, 4
        mov.l   @r15+, r\number
        .endr
        rte
        nop

        .balign 4
.Ldispatch:     .long _dn_interrupt_dispatch
.Lfield_alarm:  .long _dn_field_alarm
