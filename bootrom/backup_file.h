/*
 * Files in the console's own backup format. There is no allocation table: a file's first block is
 * tagged, and lists the others. Without their tags the blocks form one stream: the header, the
 * list of the further blocks, a zero entry, the data.
 */
#pragma once

#include "backup.h"

enum { BACKUP_FIRST_FILE_BLOCK = 2 };

typedef struct BackupFile {
    const BackupMedium *medium;
    uint32_t first_block;
    uint32_t blocks; /* Set by backup_file_walk or backup_file_create. */
} BackupFile;

/* Which blocks belong to a file. */
typedef struct BackupMap {
    uint8_t bits[BACKUP_BLOCKS_MAX / 8];
    uint32_t used;
} BackupMap;

/* Moves on to the next file whose name begins with `prefix`. Start with first_block = 0. */
bool backup_file_next(BackupFile *file, const char *prefix);

/* Counts the file's blocks and adds them to `map`. False if one is impossible or taken. */
bool backup_file_walk(BackupFile *file, BackupMap *map);

void backup_file_describe(const BackupFile *file, DnBackupFile *description);

void backup_file_read(const BackupFile *file, uint8_t *data, uint32_t size);
bool backup_file_equals(const BackupFile *file, const uint8_t *data, uint32_t size);

/*
 * Writes into blocks that `map` has free, of which there must be enough. The file comes to exist
 * with the last byte written, and only if all the rest reads back; returns whether it did.
 */
bool backup_file_create(const BackupMedium *medium, const BackupMap *map,
                        const DnBackupFile *description, const uint8_t *data);

void backup_file_remove(const BackupFile *file);
