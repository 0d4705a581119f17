/* Both CPUs start here. Addresses are those of format/bios.h. */
#include "format/bios.h"

    .section .vectors, "a"
    .long reset, 0x06002000 /* Power on. */
    .long reset, 0x06002000 /* Manual reset. */
    .asciz DN_BIOS_SIGNATURE

    .text
    .align 2
    .global reset, _rom_restart
reset:
_rom_restart:
    mov #0xF, r0
    shll2 r0
    shll2 r0
    ldc r0, sr              /* Mask interrupts. */
    mov.l cache_control, r1
    mov #0, r0
    mov.b r0, @r1
    mov #0x11, r0           /* Purge and enable. */
    mov.b r0, @r1

    mov.l bus_control, r1
    mov.l @r1, r0
    shlr8 r0
    tst #0x80, r0           /* Bit 15 is set on the slave. */
    bf slave

    mov.l master_vectors, r0
    ldc r0, vbr
    mov.l master_stack, r15
    mov.l boot, r0
    jmp @r0
    nop

slave:
    mov.l slave_vectors, r0
    ldc r0, vbr
    mov.l slave_stack, r15
    mov.l slave_entry, r0
    mov.l @r0, r0
    jmp @r0
    nop

    .global _rom_ignore_interrupt
_rom_ignore_interrupt:
    rte
    nop

    .global _rom_halt
_rom_halt:
    bra _rom_halt
    nop

/* rom_enter(address): the hand-over, with an empty stack and interrupts let in. */
    .global _rom_enter
_rom_enter:
    mov.l master_stack, r15
    mov #0, r0
    jmp @r4
    ldc r0, sr

    .align 2
cache_control:  .long 0xFFFFFE92
bus_control:    .long 0xFFFFFFE0
master_vectors: .long 0x06000000
master_stack:   .long 0x06002000
slave_vectors:  .long 0x06000400
slave_stack:    .long 0x06001000
slave_entry:    .long 0x06000250
boot:           .long _rom_boot
