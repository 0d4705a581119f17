/* The rules for the ISO 9660 file system, and for the file that a BIOS loads from it. */
#include <string.h>

#include "base/bytes.h"
#include "disc/check.h"
#include "format/disc.h"

/* Offsets. Each number is stored little-endian, then big-endian. */
enum {
    VOLUME_BLOCK_SIZE = 130,
    VOLUME_ROOT_RECORD = 156,
    RECORD_SECTOR = 2,
    RECORD_SIZE = 10,
    RECORD_FLAGS = 25,
    RECORD_NAME_LENGTH = 32,
    RECORD_NAME = 33,
};

enum { IS_FOLDER = 0x02, HAS_MORE_EXTENTS = 0x80, CD_BLOCK_RECORDS = 254, MAX_DEPTH = 8 };

typedef struct Entry {
    guint32 sector, size;
    guint8 flags;
    gboolean orders_agree;
    char name[256];
} Entry;

typedef struct Walk {
    Check *check;
    GHashTable *sectors_seen; /* Of folders; a damaged disc may have loops. */
} Walk;

static guint32 get_both(const guint8 *bytes, gboolean *agree)
{
    *agree &= GUINT32_SWAP_LE_BE(get_u32(bytes)) == get_u32(bytes + 4);
    return get_u32(bytes + 4);
}

static Entry read_entry(const guint8 *record)
{
    Entry entry = { .flags = record[RECORD_FLAGS], .orders_agree = TRUE };
    entry.sector = get_both(record + RECORD_SECTOR, &entry.orders_agree);
    entry.size = get_both(record + RECORD_SIZE, &entry.orders_agree);
    for (guint i = 0; i < record[RECORD_NAME_LENGTH]; i++)
        entry.name[i] = g_ascii_isprint(record[RECORD_NAME + i]) ? record[RECORD_NAME + i] : '?';
    return entry;
}

static guint32 sectors_of(const Entry *entry)
{
    return round_up(entry->size, DN_DISC_SECTOR_SIZE) / DN_DISC_SECTOR_SIZE;
}

/* Files may also stand for later tracks. */
static void check_extent(Check *check, const Entry *entry, const char *path)
{
    guint64 end = (guint64)entry->sector + sectors_of(entry);
    const Track *first = disc_image_track(check->image, 0);
    const Track *last = disc_image_track(check->image, check->image->tracks->len - 1);
    if (!entry->orders_agree)
        BROKEN("byte-orders", "the two copies of the place or size of %s differ", path);
    if (entry->flags & HAS_MORE_EXTENTS)
        BROKEN("single-extent", "%s is in several pieces, which the CD block cannot follow", path);
    if (entry->size == 0)
        return;
    if (end > (entry->sector < first->length ? first->length : last->start + last->length))
        BROKEN("extent",
               "%s ends at sector %" G_GUINT64_FORMAT ", past its track; the image may "
               "be cut short",
               path, end);
    else if (entry->sector < first->length)
        check->sectors_used = MAX(check->sectors_used, end);
}

/* Name and extension are compared apart, as if padded with spaces. */
static int compare_names(const char *a, const char *b)
{
    g_autofree char *left = g_strdelimit(g_strdup(a), ".;", ' ');
    g_autofree char *right = g_strdelimit(g_strdup(b), ".;", ' ');
    return strcmp(left, right);
}

static void check_name(Check *check, const Entry *entry, const Entry *before, const char *path)
{
    gboolean is_folder = entry->flags & IS_FOLDER;
    if (!g_regex_match_simple(is_folder ? "^[A-Z0-9_]{1,8}$"
                                        : "^(?=[^;]{2})[A-Z0-9_]{0,8}\\.[A-Z0-9_]{0,3};1$",
                              entry->name, 0, 0))
        BROKEN("file-name", "%s must be named in A-Z, 0-9 and _, as %s", path,
               is_folder ? "at most 8 characters" : "8.3 characters and ';1'");
    if (before && compare_names(before->name, entry->name) > 0)
        BROKEN("record-order", "%s comes after %s; a folder's records must be sorted", path,
               before->name);
}

static void check_first_file(Check *check, const Entry *entry)
{
    guint32 address = check->load_address;
    if (address == 0) /* The header's own code does the loading. */
        return;
    if (!entry || entry->flags & IS_FOLDER || entry->size == 0) {
        BROKEN("first-file", "the root folder's first entry must be the program, but %s",
               !entry        ? "there is none"
               : entry->size ? "it is a folder"
                             : "it is empty");
        return;
    }
    guint32 lowest = DN_DISC_HEADER_ADDRESS + check->header_size;
    if (address < lowest || address % 4 != 0 ||
        (guint64)address + entry->size > DN_DISC_PROGRAM_LIMIT)
        BROKEN("load-address",
               "%s (%u bytes) is loaded at 0x%08X; it must lie between 0x%08X and 0x%08X, on a "
               "multiple of 4",
               entry->name, entry->size, address, lowest, DN_DISC_PROGRAM_LIMIT);
}

static gboolean read_sector_entries(const guint8 *data, GArray *entries)
{
    for (guint at = 0; at < DN_DISC_SECTOR_SIZE && data[at] != 0; at += data[at]) {
        if (data[at] <= RECORD_NAME || at + data[at] > DN_DISC_SECTOR_SIZE ||
            RECORD_NAME + data[at + RECORD_NAME_LENGTH] > data[at])
            return FALSE;
        Entry entry = read_entry(data + at);
        g_array_append_val(entries, entry);
    }
    return TRUE;
}

static gboolean read_folder(Walk *walk, const Entry *folder, GArray *entries)
{
    for (guint32 i = 0; i < sectors_of(folder); i++) {
        const guint8 *data = disc_image_sector(walk->check->image, folder->sector + i);
        if (!data || !g_hash_table_add(walk->sectors_seen, GUINT_TO_POINTER(folder->sector + i)) ||
            !read_sector_entries(data, entries))
            return FALSE;
    }
    return entries->len >= 2; /* "." and ".." */
}

static void check_folder(Walk *walk, const Entry *folder, const char *path, guint depth)
{
    Check *check = walk->check;
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (depth > MAX_DEPTH || !read_folder(walk, folder, entries)) {
        BROKEN("folder", "the folder %s/ is %s", path,
               depth > MAX_DEPTH ? "more than 8 levels deep" : "damaged");
        return;
    }
    if (entries->len > CD_BLOCK_RECORDS + 2)
        check_report(check, SEVERITY_WARNING, "folder-size",
                     "the folder %s/ has %u entries; the CD block holds %d at a time", path,
                     entries->len - 2, CD_BLOCK_RECORDS);
    if (depth == 1)
        check_first_file(check, entries->len > 2 ? &g_array_index(entries, Entry, 2) : NULL);
    for (guint i = 2; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        g_autofree char *entry_path = g_strconcat(path, "/", entry->name, NULL);
        check_name(check, entry, i > 2 ? entry - 1 : NULL, entry_path);
        check_extent(check, entry, entry_path);
        if (entry->flags & IS_FOLDER)
            check_folder(walk, entry, entry_path, depth + 1);
    }
}

void check_filesystem(Check *check)
{
    static const char primary_volume[] = "\1CD001\1";
    const guint8 *volume = disc_image_sector(check->image, DN_DISC_VOLUME_SECTOR);
    if (!volume || memcmp(volume, primary_volume, strlen(primary_volume)) != 0 ||
        get_u16(volume + VOLUME_BLOCK_SIZE) != DN_DISC_SECTOR_SIZE) {
        BROKEN("volume", "sector 16 must be an ISO 9660 volume descriptor for 2048-byte blocks");
        return;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    Entry root = read_entry(volume + VOLUME_ROOT_RECORD);
    check_extent(check, &root, "the root folder");
    check_folder(&(Walk){ check, seen }, &root, "", 1);
}
