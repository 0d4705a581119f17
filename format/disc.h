/* What the console expects of a disc. Numbers in the header are big-endian. */
#pragma once

#include <stdint.h>

#define DN_DISC_HARDWARE_ID "SEGA SEGASATURN "
#define DN_DISC_HEADER_ADDRESS 0x06002000U  /* Where a BIOS loads the header. */
#define DN_DISC_PROGRAM_ADDRESS 0x06004000U /* Where our programs are loaded and entered. */
#define DN_DISC_PROGRAM_LIMIT 0x060FF000U   /* The first file must end at or below this. */
#define DN_DISC_PROGRAM_NAME "0.BIN"        /* Sorts first, which makes it the file to load. */

enum {
    DN_DISC_SECTOR_SIZE = 2048,
    DN_DISC_FAD_OF_SECTOR_0 = 150,
    DN_DISC_VOLUME_SECTOR = 16,
    DN_DISC_FIRST_AUDIO_TRACK = 2,

    /* Offsets in the header's sectors. */
    DN_DISC_BOOT_CODE_OFFSET = 0x100,
    DN_DISC_BOOT_CODE_SIZE = 0xD00,
    DN_DISC_AREA_BLOCKS_OFFSET = 0xE00, /* Also where a BIOS enters the header's code. */
    DN_DISC_AREA_BLOCK_SIZE = 32,
    DN_DISC_HEADER_MIN_SIZE = 0x1000,
    DN_DISC_HEADER_MAX_SIZE = 0x8000,
};

/* Texts are padded with spaces. */
typedef struct DnDiscHeader {
    char hardware[16];
    char maker[16];
    char product[10];
    char version[6];
    char date[8];
    char device[8];
    char areas[16];
    char peripherals[16];
    char title[112];
    uint8_t reserved_0[16];
    uint32_t size; /* Of header, boot code, area blocks and the code after them. */
    uint32_t reserved_1;
    uint32_t master_stack, slave_stack; /* 0: the BIOS's own. */
    uint32_t first_read_address, first_read_size;
    uint32_t reserved_2[2];
} DnDiscHeader;

_Static_assert(sizeof(DnDiscHeader) == DN_DISC_BOOT_CODE_OFFSET, "the header's layout is fixed");
