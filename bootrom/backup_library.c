/* The calls of format/backup.h. */
#include "backup_file.h"

enum { SIGNATURE_LENGTH = 16, SIGNATURES_CHECKED = 4 };

/* Block 0 is filled with it. */
static const uint8_t signature[] = "BackUpRam Format";

static DnBackupResult open_medium(uint32_t device, BackupMedium *medium)
{
    if (!backup_medium_find(device, medium))
        return DN_BACKUP_NO_DEVICE;
    for (uint32_t i = 0; i < SIGNATURES_CHECKED * SIGNATURE_LENGTH; i++) {
        if (backup_medium_get(medium, i) != signature[i % SIGNATURE_LENGTH])
            return DN_BACKUP_UNFORMATTED;
    }
    return DN_BACKUP_OK;
}

static DnBackupResult find_file(uint32_t device, const char *name, BackupMedium *medium,
                                BackupFile *file)
{
    *file = (BackupFile){ .medium = medium };
    DnBackupResult result = open_medium(device, medium);
    return result == DN_BACKUP_OK && !backup_file_next(file, name) ? DN_BACKUP_NOT_FOUND : result;
}

/* Finds a file, and checks that its blocks can hold the size that it claims. */
static DnBackupResult open_file(uint32_t device, const char *name, BackupMedium *medium,
                                BackupFile *file, uint32_t *size)
{
    DnBackupResult result = find_file(device, name, medium, file);
    if (result != DN_BACKUP_OK)
        return result;
    DnBackupFile description;
    backup_file_describe(file, &description);
    *size = description.size;
    bool whole = backup_file_walk(file, &(BackupMap){ 0 }) &&
                 file->blocks >= dn_backup_blocks_for(*size, medium->block_size);
    return whole ? DN_BACKUP_OK : DN_BACKUP_BROKEN;
}

/* False if some list is broken, so that a block which looks free may not be. */
static bool survey(const BackupMedium *medium, BackupMap *map)
{
    *map = (BackupMap){ .used = BACKUP_FIRST_FILE_BLOCK };
    bool consistent = true;
    for (BackupFile file = { .medium = medium }; backup_file_next(&file, "");)
        consistent &= backup_file_walk(&file, map);
    return consistent;
}

static DnBackupResult select_partition(uint32_t device, uint16_t partition)
{
    BackupMedium medium;
    return backup_medium_find(device, &medium) && partition == 0 ? DN_BACKUP_OK
                                                                 : DN_BACKUP_NO_DEVICE;
}

static DnBackupResult format(uint32_t device)
{
    BackupMedium medium;
    if (!backup_medium_find(device, &medium))
        return DN_BACKUP_NO_DEVICE;
    /* The signature goes first and returns last, so a half-formatted memory is unformatted. */
    for (uint32_t i = 0; i < medium.blocks * medium.block_size; i++)
        backup_medium_put(&medium, i, 0);
    for (uint32_t i = medium.block_size; i-- > 0;)
        backup_medium_put(&medium, i, signature[i % SIGNATURE_LENGTH]);
    return open_medium(device, &medium) == DN_BACKUP_OK ? DN_BACKUP_OK : DN_BACKUP_PROTECTED;
}

static DnBackupResult report_status(uint32_t device, uint32_t file_size, DnBackupStatus *status)
{
    BackupMedium medium;
    DnBackupResult result = open_medium(device, &medium);
    if (result != DN_BACKUP_OK)
        return result;
    BackupMap map;
    survey(&medium, &map);
    uint32_t free_blocks = medium.blocks - map.used;
    uint32_t net = medium.block_size - DN_BACKUP_TAG_SIZE - DN_BACKUP_LIST_ENTRY_SIZE;
    *status = (DnBackupStatus){
        .size = medium.blocks * medium.block_size,
        .blocks = medium.blocks,
        .block_size = medium.block_size,
        .free_size = free_blocks ? free_blocks * net - DN_BACKUP_HEADER_SIZE : 0,
        .free_blocks = free_blocks,
        .files_that_fit = free_blocks / dn_backup_blocks_for(file_size, medium.block_size),
    };
    return DN_BACKUP_OK;
}

/* A file that is replaced goes only once the new one is whole, so both must fit. */
static DnBackupResult write_file(uint32_t device, const DnBackupFile *description, const void *data,
                                 uint8_t keep_existing)
{
    BackupMedium medium;
    BackupFile old;
    DnBackupResult found = find_file(device, description->name, &medium, &old);
    if (found == DN_BACKUP_OK && keep_existing)
        return DN_BACKUP_EXISTS;
    if (found != DN_BACKUP_OK && found != DN_BACKUP_NOT_FOUND)
        return found;

    BackupMap map;
    if (!survey(&medium, &map))
        return DN_BACKUP_BROKEN;
    if (dn_backup_blocks_for(description->size, medium.block_size) > medium.blocks - map.used)
        return DN_BACKUP_FULL;
    if (!backup_file_create(&medium, &map, description, data))
        return DN_BACKUP_BROKEN;
    if (found == DN_BACKUP_OK)
        backup_file_remove(&old);
    return DN_BACKUP_OK;
}

static DnBackupResult read_file(uint32_t device, const char *name, void *data)
{
    BackupMedium medium;
    BackupFile file;
    uint32_t size;
    DnBackupResult result = open_file(device, name, &medium, &file, &size);
    if (result == DN_BACKUP_OK)
        backup_file_read(&file, data, size);
    return result;
}

static DnBackupResult remove_file(uint32_t device, const char *name)
{
    BackupMedium medium;
    BackupFile file;
    DnBackupResult result = find_file(device, name, &medium, &file);
    if (result == DN_BACKUP_OK)
        backup_file_remove(&file);
    return result;
}

static int32_t list_files(uint32_t device, const char *name, uint16_t room, DnBackupFile *files)
{
    BackupMedium medium;
    if (open_medium(device, &medium) != DN_BACKUP_OK)
        return 0;
    int32_t count = 0;
    for (BackupFile file = { .medium = &medium }; backup_file_next(&file, name); count++) {
        if (count < room)
            backup_file_describe(&file, &files[count]);
    }
    return count > room ? -count : count;
}

static DnBackupResult verify_file(uint32_t device, const char *name, const void *data)
{
    BackupMedium medium;
    BackupFile file;
    uint32_t size;
    DnBackupResult result = open_file(device, name, &medium, &file, &size);
    return result == DN_BACKUP_OK && !backup_file_equals(&file, data, size) ? DN_BACKUP_DIFFERENT
                                                                            : result;
}

const DnBackupLibrary backup_library = {
    .select_partition = select_partition,
    .format = format,
    .status = report_status,
    .write = write_file,
    .read = read_file,
    .remove = remove_file,
    .list = list_files,
    .verify = verify_file,
};
