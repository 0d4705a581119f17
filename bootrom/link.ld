/* The ROM runs in place. Its variables lie between the slave's vectors and the slave's stack. */
MEMORY
{
    rom : ORIGIN = 0x00000000, LENGTH = 512K
    ram : ORIGIN = 0x06000800, LENGTH = 1K
}

ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text .text.* .hot.* .rodata .rodata.*) } > rom
    .data : { *(.data .data.*) } > ram AT > rom
    .bss (NOLOAD) :
    {
        _rom_variables_start = .;
        *(.bss .bss.* COMMON)
        _rom_variables_end = .;
    } > ram
    /DISCARD/ : { *(.eh_frame .comment) }
}

ASSERT(SIZEOF(.data) == 0, "the ROM's variables must start as zero")
