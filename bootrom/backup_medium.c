/* Where the backup memories are. Both have their bytes at the odd addresses. */
#include "backup.h"
#include "format/bios.h"
#include "saturn/bus.h"

#define CARTRIDGE_ID DN_REG8(0x24FFFFFF)

enum {
    INTERNAL_BASE = 0x20180001,
    CARTRIDGE_BASE = 0x24000001,
    ID_4_MBIT = 0x21, /* Each of the next is twice as large. */
    ID_32_MBIT = 0x24,
};

bool backup_medium_find(uint32_t device, BackupMedium *medium)
{
    if (device == 0) {
        *medium = (BackupMedium){ INTERNAL_BASE, .blocks = 512, .block_size = 64 };
        return true;
    }
    uint8_t id = CARTRIDGE_ID;
    if (device != 1 || id < ID_4_MBIT || id > ID_32_MBIT)
        return false;
    if (id == ID_32_MBIT)
        *medium = (BackupMedium){ CARTRIDGE_BASE, .blocks = 4096, .block_size = 1024 };
    else
        *medium = (BackupMedium){ CARTRIDGE_BASE, 1024 << (id - ID_4_MBIT), .block_size = 512 };
    return true;
}

uint8_t backup_medium_get(const BackupMedium *medium, uint32_t offset)
{
    return DN_REG8(medium->base + 2 * offset);
}

void backup_medium_put(const BackupMedium *medium, uint32_t offset, uint8_t value)
{
    DN_REG8(medium->base + 2 * offset) = value;
}

void dn_backup_init(void *code, void *work, DnBackupDevice devices[DN_BACKUP_DEVICES])
{
    (void)code;
    (void)work;
    for (uint32_t device = 0; device < DN_BACKUP_DEVICES; device++) {
        BackupMedium medium;
        bool found = backup_medium_find(device, &medium);
        devices[device] = (DnBackupDevice){ .unit = found ? device + 1 : 0, .partitions = found };
    }
    DN_REG32(DN_BIOS_BACKUP_TABLE) = (uintptr_t)&backup_library;
}
