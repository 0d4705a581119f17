/* The BIOS services that Dione's boot ROM offers, at the addresses of a retail BIOS. Each address
 * holds a pointer to the function shown, or the value described. */
#pragma once

#define DN_BIOS_SIZE 0x80000
#define DN_BIOS_SIGNATURE "Dione boot ROM" /* Near the start of ours. */

#define DN_BIOS_MASTER_VECTORS 0x06000000U /* VBR at hand-over. */
#define DN_BIOS_SLAVE_VECTORS 0x06000400U
#define DN_BIOS_SLAVE_STACK 0x06001000U
#define DN_BIOS_MASTER_STACK 0x06002000U

#define DN_BIOS_SLAVE_ENTRY 0x06000250U    /* Where the slave goes when it is switched on. */
#define DN_BIOS_EXIT_TO_PLAYER 0x0600026CU /* void (void); Dione's ROM boots the disc again. */
#define DN_BIOS_CHANGE_CLOCK 0x06000320U   /* void (uint32_t mode) */
#define DN_BIOS_CLOCK 0x06000324U          /* The present mode: 0, or DN_BIOS_CLOCK_352. */
#define DN_BIOS_CLOCK_352 1
#define DN_BIOS_BACKUP_TABLE 0x06000354U /* The backup library's functions, after its init. */
#define DN_BIOS_BACKUP_INIT 0x06000358U  /* void (void *code, void *work, void *devices) */
