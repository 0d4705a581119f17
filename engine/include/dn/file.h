/*
 * dn/file.h: files on the disc. Master SH-2 only, outside interrupt handlers.
 *
 * Reads share the drive with streamed music; CD audio pauses for them and then goes on. A failed
 * read is retried before it gives DN_ERR_DISC or DN_ERR_TIMEOUT. Opening the lid leaves the game
 * for the console's CD player. Destinations are in work RAM at any alignment, or in a video or
 * sound chip with address, offset and size all even.
 */
#pragma once

#include <dn/arena.h>
#include <dn/fixed.h>
#include <dn/result.h>

#define DN_SECTOR_SIZE 2048

/** Where a file is. It holds no resource and needs no closing. */
typedef struct DnFile {
    uint32_t sector; /* Logical block address. */
    uint32_t size;   /* Bytes. */
} DnFile;

/**
 * Finds "NAME.EXT", in either letter case, in the disc's root; DN_ERR_NOT_FOUND if absent. Blocks
 * while it reads the directory, of which it remembers about 170 names.
 */
DnResult dn_file_find(const char *name, DnFile *out);

/** Reads `size` bytes from `offset`, and blocks. DN_ERR_ARGUMENT if that passes the file's end. */
DnResult dn_file_read(DnFile file, uint32_t offset, void *destination, uint32_t size);

/**
 * Finds a file and reads all of it into `arena` (NULL: the scene arena in high RAM), and blocks.
 * `size` may be NULL. On failure *data is NULL and nothing stays allocated.
 */
DnResult dn_file_load(const char *name, DnArena *arena, void **data, uint32_t *size);

/**
 * Reads part of a file from front to back in pieces of any size. The drive seeks once and reads
 * ahead at full speed, up to 384 KiB, while the caller works. The fields are private.
 */
typedef struct DnReader {
    struct DnDriveStream *stream;
    uint32_t remaining;
    uint16_t skip;
    uint16_t buffered;
    uint32_t buffer[DN_SECTOR_SIZE / 4];
} DnReader;

/** Does not block. DN_ERR_FULL if five reads are under way. Close the reader after DN_OK. */
DnResult dn_reader_open(DnReader *reader, DnFile file, uint32_t offset, uint32_t size);

/** Takes the next `size` bytes, and blocks. A NULL destination skips them. */
DnResult dn_reader_read(DnReader *reader, void *destination, uint32_t size);

/** Takes up to `size` bytes, as many as have arrived, and sets *count. Does not block. */
DnResult dn_reader_read_some(DnReader *reader, void *destination, uint32_t size, uint32_t *count);

void dn_reader_close(DnReader *reader);

/** A read that goes on by itself while the game runs. The fields are private. */
typedef struct DnLoad {
    struct DnLoad *next;
    DnFile file;
    uint32_t offset;
    uint32_t size;
    uint8_t *destination;
    volatile uint32_t done;
    volatile DnResult result;
} DnLoad;

/** Queues a read behind earlier loads. `load` and `destination` must last until it has ended. */
void dn_load_start(DnLoad *load, DnFile file, uint32_t offset, void *destination, uint32_t size);

/** DN_BUSY, then DN_OK or the error. */
DnResult dn_load_result(const DnLoad *load);

/** 0 to DN_FIXED_ONE. */
DnFixed dn_load_progress(const DnLoad *load);

/** Blocks until the load has ended, and returns its result. */
DnResult dn_load_wait(DnLoad *load);

/** Ends a load at once with DN_ERR_CANCELLED, unless it has ended already. */
void dn_load_cancel(DnLoad *load);
