/* The best runs of one player, kept in the console's backup memory. */
#pragma once

#include "stage.h"

typedef struct Record {
    uint16_t time; /* Steps; 0 until the level has been cleared. */
    uint16_t gems;
    uint16_t relics;
} Record;

extern Record records[LEVELS];

void records_load(void);

/* Keeps the best of each part. Fails as dn_save_write() does; `records` has it even then. */
DnResult records_add(int level, Record run);
