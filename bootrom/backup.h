/* The boot ROM's backup library. It runs from ROM and keeps nothing between calls. */
#pragma once

#include "format/backup.h"
#include <stdbool.h>

/* The service behind DN_BIOS_BACKUP_INIT. */
void dn_backup_init(void *code, void *work, DnBackupDevice devices[DN_BACKUP_DEVICES]);

extern const DnBackupLibrary backup_library;

enum { BACKUP_BLOCKS_MAX = 4096 };

/* One backup memory. Offsets count its bytes, wherever the bus has them. */
typedef struct BackupMedium {
    uintptr_t base;
    uint32_t blocks, block_size;
} BackupMedium;

/* False if there is no such device. */
bool backup_medium_find(uint32_t device, BackupMedium *medium);
uint8_t backup_medium_get(const BackupMedium *medium, uint32_t offset);
void backup_medium_put(const BackupMedium *medium, uint32_t offset, uint8_t value);
