/* The BIOS's backup library, as programs call it (Backup Library User's Manual). */
#pragma once

#include <stdint.h>

enum {
    DN_BACKUP_CODE_SIZE = 16384,
    DN_BACKUP_WORK_SIZE = 8312, /* Technical bulletin 52: the manual's 8192 is too small. */
    DN_BACKUP_DEVICES = 3,      /* Internal memory, cartridge, serial port. */
    DN_BACKUP_NAME_LENGTH = 11,
    DN_BACKUP_COMMENT_LENGTH = 10,
    DN_BACKUP_ENGLISH = 1,

    /* In the memory, each block starts with a tag, and a file with a header and a block list. */
    DN_BACKUP_TAG_SIZE = 4,
    DN_BACKUP_HEADER_SIZE = 30,
    DN_BACKUP_LIST_ENTRY_SIZE = 2,
};

typedef enum DnBackupResult {
    DN_BACKUP_OK,
    DN_BACKUP_NO_DEVICE,
    DN_BACKUP_UNFORMATTED,
    DN_BACKUP_PROTECTED,
    DN_BACKUP_FULL,
    DN_BACKUP_NOT_FOUND,
    DN_BACKUP_EXISTS,
    DN_BACKUP_DIFFERENT,
    DN_BACKUP_BROKEN,
} DnBackupResult;

typedef struct DnBackupDevice {
    uint16_t unit; /* 0: not connected. */
    uint16_t partitions;
} DnBackupDevice;

typedef struct DnBackupStatus {
    uint32_t size, blocks, block_size;
    uint32_t free_size, free_blocks;
    uint32_t files_that_fit;
} DnBackupStatus;

typedef struct DnBackupFile {
    char name[DN_BACKUP_NAME_LENGTH + 1];
    char comment[DN_BACKUP_COMMENT_LENGTH + 1];
    uint8_t language;
    uint32_t date; /* Minutes since 1980. */
    uint32_t size;
    uint16_t blocks;
} DnBackupFile;

/* DN_BIOS_BACKUP_TABLE points to this. Names match by their beginning. */
typedef struct DnBackupLibrary {
    const void *reserved;
    DnBackupResult (*select_partition)(uint32_t device, uint16_t partition);
    DnBackupResult (*format)(uint32_t device);
    DnBackupResult (*status)(uint32_t device, uint32_t file_size, DnBackupStatus *status);
    DnBackupResult (*write)(uint32_t device, const DnBackupFile *file, const void *data,
                            uint8_t keep_existing);
    DnBackupResult (*read)(uint32_t device, const char *name, void *data);
    DnBackupResult (*remove)(uint32_t device, const char *name);
    /* Returns how many match, negated if that is more than `room`. */
    int32_t (*list)(uint32_t device, const char *name, uint16_t room, DnBackupFile *files);
    DnBackupResult (*verify)(uint32_t device, const char *name, const void *data);
} DnBackupLibrary;

static inline uint32_t dn_backup_blocks_for(uint32_t file_size, uint32_t block_size)
{
    uint32_t net = block_size - DN_BACKUP_TAG_SIZE - DN_BACKUP_LIST_ENTRY_SIZE;
    return file_size / net + (file_size % net + DN_BACKUP_HEADER_SIZE + net - 1) / net;
}
