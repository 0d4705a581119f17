#include "saturn/backup.h"

#include "format/bios.h"
#include "saturn/bios.h"
#include "saturn/sh2.h"
#include "saturn/smpc.h"

typedef void (*Init)(void *code, void *work, DnBackupDevice *devices);

const DnBackupLibrary *dn_backup_open(DnBackupMemory *memory)
{
    dn_bios_hold_exit(true);
    dn_smpc_command(DN_SMPC_RESET_DISABLE);
    ((Init)DN_REG32(DN_BIOS_BACKUP_INIT))(memory->code, memory->work, memory->devices);
    /* A retail BIOS has just unpacked code there. */
    dn_cache_purge();
    return (const DnBackupLibrary *)DN_REG32(DN_BIOS_BACKUP_TABLE);
}

void dn_backup_close(void)
{
    dn_smpc_command(DN_SMPC_RESET_ENABLE);
    dn_bios_hold_exit(false);
}
