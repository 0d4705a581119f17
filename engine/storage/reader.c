#include <dn/file.h>

#include "saturn/dma.h"
#include "saturn/drive.h"
#include <string.h>

DnResult dn_reader_open(DnReader *reader, DnFile file, uint32_t offset, uint32_t size)
{
    reader->stream = NULL;
    reader->remaining = 0;
    if (offset > file.size || size > file.size - offset)
        return DN_ERR_ARGUMENT;
    reader->skip = offset % DN_SECTOR_SIZE;
    reader->buffered = 0;
    if (size == 0)
        return DN_OK;

    DnDriveStreamDesc desc = {
        .sector = file.sector + offset / DN_SECTOR_SIZE,
        .count = (reader->skip + size - 1) / DN_SECTOR_SIZE + 1,
    };
    DnResult result = dn_drive_open(&desc, &reader->stream);
    reader->remaining = result == DN_OK ? size : 0;
    return result;
}

static uint32_t take_buffered(DnReader *reader, void *destination, uint32_t size)
{
    const uint8_t *source = (const uint8_t *)reader->buffer + DN_SECTOR_SIZE - reader->buffered;
    size = size < reader->buffered ? size : reader->buffered;
    reader->buffered -= size;
    if (dn_bus_of(dn_bus_address(destination)) == DN_BUS_B)
        dn_dma_copy(destination, source, size);
    else if (destination)
        memcpy(destination, source, size);
    return size;
}

/* Sets *count to 0 only if nothing has arrived. */
static DnResult take_piece(DnReader *reader, void *destination, uint32_t size, uint32_t *count)
{
    DnResult result = DN_OK;
    uint32_t sectors;
    if (reader->buffered == 0) {
        if (reader->skip == 0 && size >= DN_SECTOR_SIZE && (uintptr_t)destination % 4 == 0) {
            result = dn_drive_take(reader->stream, destination, size / DN_SECTOR_SIZE, &sectors);
            *count = sectors * DN_SECTOR_SIZE;
            return result;
        }
        result = dn_drive_take(reader->stream, reader->buffer, 1, &sectors);
        if (sectors > 0) {
            reader->buffered = DN_SECTOR_SIZE - reader->skip;
            reader->skip = 0;
        }
    }
    *count = take_buffered(reader, destination, size);
    return result;
}

static void *advance(void *destination, uint32_t size)
{
    return destination ? (uint8_t *)destination + size : NULL;
}

DnResult dn_reader_read_some(DnReader *reader, void *destination, uint32_t size, uint32_t *count)
{
    size = size < reader->remaining ? size : reader->remaining;
    DnResult result = DN_OK;
    *count = 0;
    for (uint32_t piece = 1; result == DN_OK && piece > 0 && *count < size; *count += piece)
        result = take_piece(reader, advance(destination, *count), size - *count, &piece);
    reader->remaining -= *count;
    return result;
}

DnResult dn_reader_read(DnReader *reader, void *destination, uint32_t size)
{
    if (size > reader->remaining)
        return DN_ERR_ARGUMENT;
    for (uint32_t done = 0;;) {
        uint32_t count;
        DnResult result =
            dn_reader_read_some(reader, advance(destination, done), size - done, &count);
        done += count;
        if (result != DN_OK || done == size)
            return result;
        dn_drive_wait();
    }
}

void dn_reader_close(DnReader *reader)
{
    dn_drive_close(reader->stream);
    reader->stream = NULL;
    reader->remaining = 0;
}

DnResult dn_file_read(DnFile file, uint32_t offset, void *destination, uint32_t size)
{
    DnReader reader;
    DnResult result = dn_reader_open(&reader, file, offset, size);
    if (result == DN_OK)
        result = dn_reader_read(&reader, destination, size);
    dn_reader_close(&reader);
    return result;
}
