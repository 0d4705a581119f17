#include <string.h>

#include "format/disc.h"
#include "format/mailbox.h"
#include "rom.h"
#include "saturn/cd_block.h"
#include "saturn/sh2.h"
#include "saturn/timer.h"

/* ISO 9660. Each number is stored both ways round; these are the big-endian copies. */
enum {
    VOLUME_ROOT_RECORD = 156,
    RECORD_SECTOR = 6,
    RECORD_SIZE = 14,
};

/* Both lie where the header will be, and are needed only until it is loaded. */
#define SECTOR_BUFFER ((uint8_t *)DN_DISC_HEADER_ADDRESS)
#define HEADER ((const DnDiscHeader *)DN_DISC_HEADER_ADDRESS)

extern char rom_variables_start[], rom_variables_end[];

/* Tells `dione run` why there is no game. */
static _Noreturn void refuse(const char *cause)
{
    DnMailbox *mailbox = (DnMailbox *)DN_MAILBOX_ADDRESS;
    memset(mailbox, 0, sizeof *mailbox);
    memcpy(mailbox->crash.function, "the boot ROM", sizeof "the boot ROM");
    memcpy(mailbox->crash.message, cause, strlen(cause));
    mailbox->state = DN_MAILBOX_CRASHED;
    DN_BARRIER();
    mailbox->magic = DN_MAILBOX_MAGIC;
    rom_halt();
}

static void load(uint32_t sector, uint32_t size, void *destination)
{
    uint32_t count = (size + DN_DISC_SECTOR_SIZE - 1) / DN_DISC_SECTOR_SIZE;
    if (dn_cd_read(sector, count, destination) != DN_OK)
        refuse("the disc cannot be read");
    dn_cache_purge();
}

static uint32_t unaligned_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* The root folder's first record after "." and "..". */
static const uint8_t *find_first_file(void)
{
    load(DN_DISC_VOLUME_SECTOR, DN_DISC_SECTOR_SIZE, SECTOR_BUFFER);
    load(unaligned_u32(SECTOR_BUFFER + VOLUME_ROOT_RECORD + RECORD_SECTOR), DN_DISC_SECTOR_SIZE,
         SECTOR_BUFFER);
    const uint8_t *record = SECTOR_BUFFER;
    record += record[0];
    record += record[0];
    return record;
}

static void load_header(void)
{
    load(0, DN_DISC_HEADER_MIN_SIZE, SECTOR_BUFFER);
    if (memcmp(HEADER->hardware, DN_DISC_HARDWARE_ID, sizeof HEADER->hardware) != 0 ||
        HEADER->size < DN_DISC_HEADER_MIN_SIZE || HEADER->size > DN_DISC_HEADER_MAX_SIZE)
        refuse("the disc's header is not a Saturn's; try 'dione check'");
    if (HEADER->size > DN_DISC_HEADER_MIN_SIZE)
        load(0, HEADER->size, SECTOR_BUFFER);
}

void rom_boot(void)
{
    rom_leave_dirt();
    memset(rom_variables_start, 0, rom_variables_end - rom_variables_start);
    rom_install_services();
    dn_timer_init();
    if (dn_cd_init() != DN_OK || dn_cd_authenticate() != DN_OK)
        refuse("there is no Saturn disc in the drive");

    const uint8_t *record = find_first_file();
    uint32_t sector = unaligned_u32(record + RECORD_SECTOR);
    uint32_t size = unaligned_u32(record + RECORD_SIZE);
    load_header();

    uint32_t address = HEADER->first_read_address;
    if (address != 0) {
        if (address < DN_DISC_HEADER_ADDRESS + HEADER->size || address % 4 != 0 ||
            address > DN_DISC_PROGRAM_LIMIT || size > DN_DISC_PROGRAM_LIMIT - address)
            refuse("the disc's first file does not fit where its header says; try 'dione check'");
        load(sector, size, (void *)address);
    }
    rom_enter(DN_DISC_HEADER_ADDRESS + DN_DISC_AREA_BLOCKS_OFFSET);
}
