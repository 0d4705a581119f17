#include <dn/save.h>

#include "saturn/backup.h"
#include "saturn/smpc.h"
#include "storage/save_image.h"
#include <dn/arena.h>
#include <string.h>

enum { COPIES = 2, NAME_MAX_LENGTH = 8, KEEP_EXISTING = 1, FIRST_YEAR = 1980 };

/* One of the two files. */
typedef struct Copy {
    DnBackupFile file;
    bool exists, whole;
    DnSaveImage *image; /* If whole. */
} Copy;

/* The library and all buffers live in the scene arenas from begin to end. */
typedef struct Session {
    const DnBackupLibrary *library;
    uint32_t device;
    DnBackupStatus status;
    DnArenaMark marks[2];
    Copy copies[COPIES];
    Copy *newest, *spare; /* `newest` is whole if either is. */
} Session;

static DnResult result_of(DnBackupResult result)
{
    switch (result) {
    case DN_BACKUP_OK:
        return DN_OK;
    case DN_BACKUP_NO_DEVICE:
        return DN_ERR_SAVE_NO_DEVICE;
    case DN_BACKUP_UNFORMATTED:
        return DN_ERR_SAVE_UNFORMATTED;
    case DN_BACKUP_PROTECTED:
        return DN_ERR_SAVE_PROTECTED;
    case DN_BACKUP_FULL:
        return DN_ERR_SAVE_FULL;
    default:
        return DN_ERR_SAVE_DAMAGED;
    }
}

static void *borrow(size_t size)
{
    void *memory = dn_arena_alloc(dn_arena_scene(DN_RAM_HIGH), size);
    return memory ? memory : dn_arena_alloc(dn_arena_scene(DN_RAM_LOW), size);
}

static DnResult begin(Session *session, DnSaveDevice device)
{
    *session = (Session){ .device = device };
    for (DnRam ram = DN_RAM_HIGH; ram <= DN_RAM_LOW; ram++)
        session->marks[ram] = dn_arena_mark(dn_arena_scene(ram));
    if ((unsigned)device > DN_SAVE_CARTRIDGE)
        return DN_ERR_ARGUMENT;
    DnBackupMemory *memory = borrow(sizeof *memory);
    if (!memory)
        return DN_ERR_NO_RAM;
    session->library = dn_backup_open(memory);
    if (memory->devices[device].unit == 0)
        return DN_ERR_SAVE_NO_DEVICE;
    return result_of(session->library->status(device, 1, &session->status));
}

static DnResult end(Session *session, DnResult result)
{
    if (session->library)
        dn_backup_close();
    for (DnRam ram = DN_RAM_HIGH; ram <= DN_RAM_LOW; ram++)
        dn_arena_rewind(dn_arena_scene(ram), session->marks[ram]);
    return result;
}

static bool is_valid_name(const char *name)
{
    size_t length = name ? strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") : 0;
    return length > 0 && length <= NAME_MAX_LENGTH && !name[length] && name[length - 1] != '_';
}

/* All 11 characters are used, since the library would let a shorter name match other files. */
static void name_copy(DnBackupFile *file, const char *name, int index)
{
    memcpy(file->name, index == 0 ? "_________DA" : "_________DB", sizeof file->name);
    memcpy(file->name, name, strlen(name));
}

static DnResult load_copy(Session *session, Copy *copy)
{
    DnBackupFile found;
    copy->exists = session->library->list(session->device, copy->file.name, 1, &found) != 0;
    if (!copy->exists || found.size > session->status.size)
        return DN_OK;
    copy->file.size = found.size;
    copy->image = borrow(found.size);
    if (!copy->image)
        return DN_ERR_NO_RAM;
    copy->whole =
        session->library->read(session->device, copy->file.name, copy->image) == DN_BACKUP_OK &&
        dn_save_image_is_whole(copy->image, found.size);
    return DN_OK;
}

static DnResult begin_with_copies(Session *session, const DnSaveDesc *desc)
{
    DnResult result = begin(session, desc->device);
    if (!is_valid_name(desc->name))
        return DN_ERR_ARGUMENT;
    for (int i = 0; result == DN_OK && i < COPIES; i++) {
        name_copy(&session->copies[i].file, desc->name, i);
        result = load_copy(session, &session->copies[i]);
    }
    const Copy *a = &session->copies[0], *b = &session->copies[1];
    bool a_is_newest =
        a->whole && (!b->whole || (int32_t)(a->image->serial - b->image->serial) > 0);
    session->newest = &session->copies[!a_is_newest];
    session->spare = &session->copies[a_is_newest];
    return result;
}

static DnResult remove_copy(const Session *session, const Copy *copy)
{
    return copy->exists ? result_of(session->library->remove(session->device, copy->file.name))
                        : DN_OK;
}

/* 0 if the clock was never set. */
static uint32_t minutes_since_1980(void)
{
    static const uint16_t days_before[] = { 0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334 };
    DnSmpcClock now;
    if (dn_smpc_read_clock(&now) != DN_OK || now.year < FIRST_YEAR || now.month < 1 ||
        now.month > DN_COUNT_OF(days_before) || now.day < 1)
        return 0;
    uint32_t years = now.year - FIRST_YEAR;
    uint32_t leap_days = (years + 3 + (now.month > 2)) / 4;
    uint32_t days = years * 365 + leap_days + days_before[now.month - 1] + now.day - 1;
    return (days * 24 + now.hour) * 60 + now.minute;
}

static uint32_t blocks_for(const Session *session, uint32_t file_size)
{
    return dn_backup_blocks_for(file_size, session->status.block_size);
}

/* The newest whole copy is never touched. A damaged one could keep the library from writing. */
static DnResult replace_spare(Session *session, const DnSaveImage *image)
{
    Copy *spare = session->spare;
    DnResult result = remove_copy(session, spare);
    if (result == DN_OK && !session->newest->whole)
        result = remove_copy(session, session->newest);
    if (result == DN_OK)
        result =
            result_of(session->library->write(session->device, &spare->file, image, KEEP_EXISTING));
    if (result == DN_OK)
        result = result_of(session->library->verify(session->device, spare->file.name, image));
    return result;
}

static DnResult write_copy(Session *session, const DnSaveDesc *desc, const void *data, size_t size)
{
    if (size > session->status.size)
        return DN_ERR_SAVE_FULL;
    Copy *spare = session->spare;
    uint32_t file_size = dn_save_image_size(size, session->status.block_size);
    /* A whole spare is worth keeping when the new copy would not fit even in its place. */
    if (spare->whole && blocks_for(session, file_size) >
                            session->status.free_blocks + blocks_for(session, spare->file.size))
        return DN_ERR_SAVE_FULL;

    DnSaveImage *image = borrow(file_size);
    if (!image)
        return DN_ERR_NO_RAM;
    image->serial = session->newest->whole ? session->newest->image->serial + 1 : 1;
    image->size = size;
    image->version = desc->version;
    if (size > 0)
        memcpy(image->data, data, size);
    dn_save_image_seal(image, file_size);

    if (desc->comment)
        memcpy(spare->file.comment, desc->comment,
               strnlen(desc->comment, DN_BACKUP_COMMENT_LENGTH));
    spare->file.language = DN_BACKUP_ENGLISH;
    spare->file.date = minutes_since_1980();
    spare->file.size = file_size;
    return replace_spare(session, image);
}

DnResult dn_save_write(const DnSaveDesc *desc, const void *data, size_t size)
{
    Session session;
    DnResult result = begin_with_copies(&session, desc);
    return end(&session, result == DN_OK ? write_copy(&session, desc, data, size) : result);
}

static DnResult read_newest(const Session *session, const DnSaveDesc *desc, uint8_t *data,
                            size_t capacity, DnSaveInfo *info)
{
    const Copy *newest = session->newest, *spare = session->spare;
    if (!newest->whole)
        return newest->exists || spare->exists ? DN_ERR_SAVE_DAMAGED : DN_ERR_NOT_FOUND;
    const DnSaveImage *image = newest->image;
    if (info)
        *info =
            (DnSaveInfo){ image->size, (uint16_t)image->version, spare->exists && !spare->whole };
    if (image->version != desc->version || image->size > capacity)
        return DN_ERR_SAVE_VERSION;
    if (capacity > 0) {
        memcpy(data, image->data, image->size);
        memset(data + image->size, 0, capacity - image->size);
    }
    return DN_OK;
}

DnResult dn_save_read(const DnSaveDesc *desc, void *data, size_t capacity, DnSaveInfo *info)
{
    Session session;
    DnResult result = begin_with_copies(&session, desc);
    if (result == DN_OK)
        result = read_newest(&session, desc, data, capacity, info);
    return end(&session, result);
}

DnResult dn_save_delete(const DnSaveDesc *desc)
{
    Session session;
    DnResult result = begin_with_copies(&session, desc);
    if (result == DN_OK && !session.newest->exists && !session.spare->exists)
        result = DN_ERR_NOT_FOUND;
    /* The older goes first, so that a power cut cannot bring it back. */
    if (result == DN_OK)
        result = remove_copy(&session, session.spare);
    if (result == DN_OK)
        result = remove_copy(&session, session.newest);
    return end(&session, result);
}

DnResult dn_save_space(DnSaveDevice device, size_t size, DnSaveSpace *space)
{
    Session session;
    DnResult result = begin(&session, device);
    *space = (DnSaveSpace){ session.status.block_size, session.status.free_blocks, 0 };
    if (result == DN_OK)
        space->needed_blocks =
            COPIES * blocks_for(&session, dn_save_image_size(size, space->block_size));
    return end(&session, result);
}

DnResult dn_save_format(DnSaveDevice device)
{
    Session session;
    DnResult result = begin(&session, device);
    if (result == DN_ERR_SAVE_UNFORMATTED)
        result = result_of(session.library->format(device));
    else if (result == DN_OK)
        result = DN_ERR_STATE;
    return end(&session, result);
}
