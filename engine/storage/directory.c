/* Finding files by name in the disc's ISO 9660 root directory. */
#include <dn/file.h>

#include <ctype.h>
#include <string.h>

enum {
    VOLUME_SECTOR = 16,
    VOLUME_ROOT_RECORD = 156,
    /* Offsets in a directory record; its numbers are there in both byte orders. */
    RECORD_SECTOR = 6,
    RECORD_SIZE = 14,
    RECORD_FLAGS = 25,
    RECORD_NAME_LENGTH = 32,
    RECORD_NAME = 33,
    FLAG_DIRECTORY = 0x02,
    CACHE_SECTORS = 4,
    FILE_ALIGNMENT = 16,
};

static const char volume_signature[] = "\1CD001";

static DnFile root;

/* Directory sectors, oldest out first. No directory is in sector 0, which marks an unused slot. */
static DN_LOW_RAM uint8_t cache[CACHE_SECTORS][DN_SECTOR_SIZE] DN_ALIGNED(4);
static uint32_t cached_sectors[CACHE_SECTORS];
static unsigned next_slot;

static uint32_t big_endian(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static DnFile file_of(const uint8_t *record)
{
    return (DnFile){ big_endian(record + RECORD_SECTOR), big_endian(record + RECORD_SIZE) };
}

static DnResult find_root(void)
{
    if (root.sector)
        return DN_OK;
    uint8_t volume[VOLUME_ROOT_RECORD + RECORD_NAME];
    DnResult result =
        dn_file_read((DnFile){ VOLUME_SECTOR, DN_SECTOR_SIZE }, 0, volume, sizeof volume);
    if (result != DN_OK)
        return result;
    if (memcmp(volume, volume_signature, strlen(volume_signature)) != 0)
        return DN_ERR_FORMAT;
    root = file_of(volume + VOLUME_ROOT_RECORD);
    return DN_OK;
}

/* Reads on past `sector`, since that costs far less than another seek. */
static DnResult fill_cache(uint32_t sector, uint32_t count)
{
    DnReader reader;
    DnFile run = { sector, dn_min(count, CACHE_SECTORS) * DN_SECTOR_SIZE };
    DnResult result = dn_reader_open(&reader, run, 0, run.size);
    for (uint32_t i = 0; result == DN_OK && i < run.size / DN_SECTOR_SIZE; i++) {
        unsigned slot = next_slot++ % CACHE_SECTORS;
        result = dn_reader_read(&reader, cache[slot], DN_SECTOR_SIZE);
        cached_sectors[slot] = result == DN_OK ? sector + i : 0;
    }
    dn_reader_close(&reader);
    return result;
}

static const uint8_t *find_cached(uint32_t sector)
{
    for (int slot = 0; slot < CACHE_SECTORS; slot++) {
        if (cached_sectors[slot] == sector)
            return cache[slot];
    }
    return NULL;
}

/* On the disc "NAME" is spelt "NAME.;1". */
static size_t plain_length(const char *name, size_t length)
{
    const char *version = memchr(name, ';', length);
    length = version ? (size_t)(version - name) : length;
    return length > 0 && name[length - 1] == '.' ? length - 1 : length;
}

static bool has_name(const uint8_t *record, const char *name, size_t length)
{
    const char *own = (const char *)record + RECORD_NAME;
    if (plain_length(own, record[RECORD_NAME_LENGTH]) != length)
        return false;
    for (size_t i = 0; i < length; i++) {
        if (toupper((unsigned char)own[i]) != toupper((unsigned char)name[i]))
            return false;
    }
    return true;
}

static const uint8_t *find_record(const uint8_t *sector, const char *name)
{
    size_t length = plain_length(name, strlen(name));
    for (size_t at = 0; at + RECORD_NAME < DN_SECTOR_SIZE; at += sector[at]) {
        const uint8_t *record = sector + at;
        if (record[0] < RECORD_NAME + record[RECORD_NAME_LENGTH] || at + record[0] > DN_SECTOR_SIZE)
            break;
        if (!(record[RECORD_FLAGS] & FLAG_DIRECTORY) && has_name(record, name, length))
            return record;
    }
    return NULL;
}

DnResult dn_file_find(const char *name, DnFile *out)
{
    *out = (DnFile){ 0 };
    DnResult result = find_root();
    uint32_t end = root.sector + (root.size + DN_SECTOR_SIZE - 1) / DN_SECTOR_SIZE;
    for (uint32_t sector = root.sector; result == DN_OK && sector < end; sector++) {
        if (!find_cached(sector))
            result = fill_cache(sector, end - sector);
        const uint8_t *record = result == DN_OK ? find_record(find_cached(sector), name) : NULL;
        if (record) {
            *out = file_of(record);
            return DN_OK;
        }
    }
    return result == DN_OK ? DN_ERR_NOT_FOUND : result;
}

DnResult dn_file_load(const char *name, DnArena *arena, void **data, uint32_t *size)
{
    arena = arena ? arena : dn_arena_scene(DN_RAM_HIGH);
    DnArenaMark mark = dn_arena_mark(arena);
    DnFile file;
    DnResult result = dn_file_find(name, &file);
    if (result == DN_OK) {
        *data = dn_arena_alloc_aligned(arena, file.size, FILE_ALIGNMENT);
        result = *data ? dn_file_read(file, 0, *data, file.size) : DN_ERR_NO_RAM;
    }
    if (result != DN_OK) {
        dn_arena_rewind(arena, mark);
        *data = NULL;
    }
    if (size)
        *size = result == DN_OK ? file.size : 0;
    return result;
}
