/* The program's layout. The addresses come from format/memory_map.h, by way of start.S. */
OUTPUT_FORMAT("elf32-sh")
ENTRY(_dn_start)
EXTERN(_dn_start)

PHDRS {
    low PT_LOAD FLAGS(6);
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
}

SECTIONS {
    /* First, so that .bss does not take it. Its name makes the compiler refuse initialisers. */
    .low_bss dn_low_ram_start (NOLOAD) : {
        *(.bss.dn.low)
        . = ALIGN(32);
        _dn_low_free = .;
    } :low

    .text dn_program_address : {
        KEEP(*(.start))
        *(.text.unlikely .text.unlikely.* .text.startup .text.startup.*)
        . = ALIGN(16);
        *(SORT_BY_NAME(.hot.*))
        *(.text .text.*)
    } :code

    .rodata : { *(.rodata .rodata.*) } :code

    .data : {
        *(.data .data.*)
        . = ALIGN(16);
    } :data

    .bss (NOLOAD) : ALIGN(16) {
        _dn_bss_start = .;
        *(.bss .bss.* COMMON)
        . = ALIGN(32);
        _dn_high_free = .;
    } :data

    /DISCARD/ : { *(.comment .eh_frame .note.*) }
}

ASSERT(_dn_high_free <= dn_high_arena_end, "the program and its variables overflow high work RAM: move large arrays to DN_LOW_RAM, or load them from the disc")
ASSERT(_dn_low_free <= dn_low_arena_end, "the DN_LOW_RAM variables overflow low work RAM")
