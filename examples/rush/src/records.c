#include "records.h"

#include <string.h>

static const DnSaveDesc save = { "DN_RUSH", "Best times", .version = 1 };

Record records[LEVELS];

/* Without a save that can be read, there are no records yet. */
void records_load(void)
{
    dn_save_read(&save, records, sizeof records, NULL);
}

DnResult records_add(int level, Record run)
{
    Record old = records[level];
    records[level] =
        (Record){ (uint16_t)(old.time ? dn_min(old.time, run.time) : run.time),
                  (uint16_t)dn_max(old.gems, run.gems), (uint16_t)dn_max(old.relics, run.relics) };
    if (memcmp(&old, &records[level], sizeof old) == 0)
        return DN_OK;
    return dn_save_write(&save, records, sizeof records);
}
