#include "backup_file.h"

#include <stddef.h>
#include <string.h>

enum { TAG_FIRST_BLOCK = 0x80 };

typedef struct Header {
    char name[DN_BACKUP_NAME_LENGTH];
    uint8_t language;
    char comment[DN_BACKUP_COMMENT_LENGTH];
    uint8_t date[4];
    uint8_t size[4];
} Header;

_Static_assert(sizeof(Header) == DN_BACKUP_HEADER_SIZE, "the header has no padding");

typedef enum Access { READ, WRITE, COMPARE } Access;

static uint32_t decode(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

static void encode(uint8_t *bytes, size_t size, uint32_t value)
{
    for (; size; value >>= 8)
        bytes[--size] = (uint8_t)value;
}

static uint32_t list_position(uint32_t entry)
{
    return DN_BACKUP_HEADER_SIZE + entry * DN_BACKUP_LIST_ENTRY_SIZE;
}

static uint32_t nth_block(const BackupFile *file, uint32_t n);

/* False if a byte that is written or compared reads as something else. */
static bool access_stream(const BackupFile *file, Access access, uint32_t position, void *data,
                          uint32_t size)
{
    const BackupMedium *medium = file->medium;
    uint32_t payload = medium->block_size - DN_BACKUP_TAG_SIZE;
    uint8_t *byte = data;
    for (uint32_t n = position / payload, at = position % payload; size; n++, at = 0) {
        uint32_t offset = nth_block(file, n) * medium->block_size + DN_BACKUP_TAG_SIZE;
        for (; size && at < payload; size--, at++, byte++) {
            if (access == WRITE)
                backup_medium_put(medium, offset + at, *byte);
            uint8_t found = backup_medium_get(medium, offset + at);
            if (access == READ)
                *byte = found;
            else if (found != *byte)
                return false;
        }
    }
    return true;
}

/* A block's entry is always in an earlier block, so this recurses three deep at most. */
static uint32_t nth_block(const BackupFile *file, uint32_t n)
{
    if (n == 0)
        return file->first_block;
    uint8_t entry[DN_BACKUP_LIST_ENTRY_SIZE];
    access_stream(file, READ, list_position(n - 1), entry, sizeof entry);
    return decode(entry, sizeof entry);
}

static bool is_first_block(const BackupMedium *medium, uint32_t block)
{
    return backup_medium_get(medium, block * medium->block_size) & TAG_FIRST_BLOCK;
}

bool backup_file_next(BackupFile *file, const char *prefix)
{
    uint32_t length = strnlen(prefix, DN_BACKUP_NAME_LENGTH);
    if (file->first_block == 0)
        file->first_block = BACKUP_FIRST_FILE_BLOCK - 1;
    while (++file->first_block < file->medium->blocks) {
        if (is_first_block(file->medium, file->first_block) &&
            access_stream(file, COMPARE, offsetof(Header, name), (void *)prefix, length))
            return true;
    }
    return false;
}

static bool is_taken(const BackupMap *map, uint32_t block)
{
    return map->bits[block / 8] & 1 << block % 8;
}

bool backup_file_walk(BackupFile *file, BackupMap *map)
{
    file->blocks = 0;
    for (uint32_t block; (block = nth_block(file, file->blocks)) != 0; file->blocks++) {
        if (block < BACKUP_FIRST_FILE_BLOCK || block >= file->medium->blocks ||
            is_taken(map, block))
            return false;
        map->bits[block / 8] |= 1 << block % 8;
        map->used++;
    }
    return true;
}

void backup_file_describe(const BackupFile *file, DnBackupFile *description)
{
    Header header;
    access_stream(file, READ, 0, &header, sizeof header);
    *description = (DnBackupFile){
        .language = header.language,
        .date = decode(header.date, sizeof header.date),
        .size = decode(header.size, sizeof header.size),
    };
    description->blocks =
        (uint16_t)dn_backup_blocks_for(description->size, file->medium->block_size);
    memcpy(description->name, header.name, sizeof header.name);
    memcpy(description->comment, header.comment, sizeof header.comment);
}

void backup_file_read(const BackupFile *file, uint8_t *data, uint32_t size)
{
    access_stream(file, READ, list_position(file->blocks), data, size);
}

bool backup_file_equals(const BackupFile *file, const uint8_t *data, uint32_t size)
{
    return access_stream(file, COMPARE, list_position(file->blocks), (void *)data, size);
}

static uint32_t next_free(const BackupMap *map, uint32_t block)
{
    while (is_taken(map, block))
        block++;
    return block;
}

/* Yabause misreads a long list unless its blocks are adjacent, so a whole run is preferred. */
static uint32_t choose_first_block(const BackupMedium *medium, const BackupMap *map, uint32_t count)
{
    uint32_t run = 0;
    for (uint32_t block = BACKUP_FIRST_FILE_BLOCK; block < medium->blocks; block++) {
        run = is_taken(map, block) ? 0 : run + 1;
        if (run == count)
            return block + 1 - count;
    }
    return next_free(map, BACKUP_FIRST_FILE_BLOCK);
}

static bool write_list(const BackupFile *file, const BackupMap *map)
{
    bool good = true;
    uint32_t block = file->first_block;
    for (uint32_t n = 0; good && n < file->blocks; n++) {
        for (uint32_t i = 0; i < DN_BACKUP_TAG_SIZE; i++)
            backup_medium_put(file->medium, block * file->medium->block_size + i, 0);
        block = n + 1 < file->blocks ? next_free(map, block + 1) : 0;
        uint8_t entry[DN_BACKUP_LIST_ENTRY_SIZE];
        encode(entry, sizeof entry, block);
        good = access_stream(file, WRITE, list_position(n), entry, sizeof entry);
    }
    return good;
}

bool backup_file_create(const BackupMedium *medium, const BackupMap *map,
                        const DnBackupFile *description, const uint8_t *data)
{
    BackupFile file = { medium,
                        .blocks = dn_backup_blocks_for(description->size, medium->block_size) };
    file.first_block = choose_first_block(medium, map, file.blocks);

    Header header = { .language = description->language };
    memcpy(header.name, description->name, strnlen(description->name, sizeof header.name));
    memcpy(header.comment, description->comment, sizeof header.comment);
    encode(header.date, sizeof header.date, description->date);
    encode(header.size, sizeof header.size, description->size);
    if (!access_stream(&file, WRITE, 0, &header, sizeof header) || !write_list(&file, map) ||
        !access_stream(&file, WRITE, list_position(file.blocks), (void *)data, description->size))
        return false;

    backup_medium_put(medium, file.first_block * medium->block_size, TAG_FIRST_BLOCK);
    return is_first_block(medium, file.first_block);
}

void backup_file_remove(const BackupFile *file)
{
    backup_medium_put(file->medium, file->first_block * file->medium->block_size, 0);
}
