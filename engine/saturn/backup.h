/* saturn/backup.h: the way to the BIOS's backup library. Master only. */
#pragma once

#include "format/backup.h"

typedef struct DnBackupMemory {
    uint32_t code[DN_BACKUP_CODE_SIZE / 4];
    uint32_t work[DN_BACKUP_WORK_SIZE / 4];
    DnBackupDevice devices[DN_BACKUP_DEVICES];
} DnBackupMemory;

/** Starts the library in `memory`. Until it is closed, neither reset button nor lid ends the game.
 */
const DnBackupLibrary *dn_backup_open(DnBackupMemory *memory);

void dn_backup_close(void);
