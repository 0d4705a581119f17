#include "storage/bundle.h"

#include <string.h>

#include "base/lz4.h"
#include "format/sound.h"
#include "format/vdp1.h"
#include "format/vdp2.h"
#include "saturn/dma.h"
#include "saturn/scsp.h"
#include "saturn/vdp1.h"
#include "saturn/vdp2.h"

enum { WORD = sizeof(uint32_t) };

static DnChecksum add_words(DnChecksum checksum, const void *data, uint32_t size)
{
    const uint32_t *words = data;
#pragma GCC unroll 4
    for (uint32_t count = size / WORD; count > 0; count--)
        checksum = dn_checksum_add(checksum, *words++);
    return checksum;
}

/* `header` starts with the checksum of the rest of it and of `body`. */
static bool is_intact(const DnChecksum *header, uint32_t header_size, const void *body,
                      uint32_t body_size)
{
    DnChecksum found = add_words(DN_CHECKSUM_START, header + 1, header_size - sizeof *header);
    found = add_words(found, body, body_size);
    return found.sum == header->sum && found.sum_of_sums == header->sum_of_sums;
}

DnResult dn_bundle_read_directory(DnReader *reader, const DnGame *game, DnBundle *bundles)
{
    DnSceneDirectory directory;
    uint32_t size = game->bundle_count * sizeof *bundles;
    if (reader->remaining < sizeof directory + size)
        return DN_ERR_FORMAT;
    DnResult result = dn_reader_read(reader, &directory, sizeof directory);
    if (result == DN_OK)
        result = dn_reader_read(reader, bundles, size);
    if (result != DN_OK)
        return result;
    bool good = directory.magic == DN_SCENES_MAGIC && directory.version == DN_SCENES_VERSION &&
                directory.stamp == game->stamp &&
                is_intact(&directory.checksum, sizeof directory, bundles, size);
    return good ? DN_OK : DN_ERR_FORMAT;
}

static uint32_t padded_size(const DnChunk *chunk)
{
    return (chunk->packed_size + WORD - 1) & -WORD;
}

/* NULL if the chunk would pass the end of its memory. */
static uint8_t *find_destination(const DnBundleLoad *load)
{
    const DnChunk *chunk = &load->chunk;
    const struct {
        uintptr_t start;
        uint32_t size;
    } memories[DN_MEMORY_COUNT] = {
        [DN_MEMORY_HIGH] = { (uintptr_t)load->images[0], load->bundle->ram_size[0] },
        [DN_MEMORY_LOW] = { (uintptr_t)load->images[1], load->bundle->ram_size[1] },
        [DN_MEMORY_VDP1] = { DN_VDP1_VRAM_ADDRESS, DN_VDP1_VRAM_SIZE },
        [DN_MEMORY_VDP2] = { DN_VDP2_VRAM_ADDRESS, DN_VDP2_VRAM_BYTES },
        [DN_MEMORY_COLOUR] = { DN_VDP2_CRAM_ADDRESS, DN_CRAM_COLOURS * 2 },
        [DN_MEMORY_SOUND] = { (uintptr_t)dn_scsp_ram(0), DN_SOUND_RAM_SIZE },
    };
    if (chunk->memory >= DN_MEMORY_COUNT || chunk->address > memories[chunk->memory].size ||
        chunk->size > memories[chunk->memory].size - chunk->address)
        return NULL;
    return (uint8_t *)(memories[chunk->memory].start + chunk->address);
}

/* Only high RAM is unpacked into directly: low RAM is slow by the byte, and the chips forbid it. */
static DnResult unpack(const DnBundleLoad *load)
{
    const DnChunk *chunk = &load->chunk;
    uint8_t *destination = find_destination(load);
    if (!destination ||
        !is_intact(&chunk->checksum, sizeof *chunk, load->buffer, padded_size(chunk)))
        return DN_ERR_FORMAT;
    uint8_t *bytes = load->buffer;
    if (chunk->packed_size != chunk->size) {
        bytes = chunk->memory == DN_MEMORY_HIGH ? destination : load->buffer + DN_CHUNK_MAX_SIZE;
        if (!dn_lz4_unpack(load->buffer, chunk->packed_size, bytes, chunk->size))
            return DN_ERR_FORMAT;
    }
    if (chunk->memory > DN_MEMORY_LOW)
        dn_dma_copy(destination, bytes, chunk->size);
    else if (bytes != destination)
        memcpy(destination, bytes, chunk->size);
    return DN_OK;
}

/* Fills the part of the chunk from byte `start` to byte `end`, which belongs at `part`. */
static DnResult receive(DnBundleLoad *load, void *part, uint32_t start, uint32_t end, bool wait)
{
    if (load->chunk_done >= end)
        return DN_OK;
    if (end > load->bundle->size - load->done)
        return DN_ERR_FORMAT;
    uint8_t *next = (uint8_t *)part + load->chunk_done - start;
    uint32_t count = end - load->chunk_done;
    DnResult result = wait ? dn_reader_read(&load->reader, next, count)
                           : dn_reader_read_some(&load->reader, next, count, &count);
    load->chunk_done += count;
    return result == DN_OK && load->chunk_done < end ? DN_BUSY : result;
}

DnResult dn_bundle_step(DnBundleLoad *load, bool wait)
{
    if (load->done == load->bundle->size)
        return DN_OK;
    DnChunk *chunk = &load->chunk;
    DnResult result = receive(load, chunk, 0, sizeof *chunk, wait);
    if (result != DN_OK)
        return result;
    if (chunk->size > DN_CHUNK_MAX_SIZE || chunk->packed_size > chunk->size)
        return DN_ERR_FORMAT;
    result = receive(load, load->buffer, sizeof *chunk, sizeof *chunk + padded_size(chunk), wait);
    if (result == DN_OK)
        result = unpack(load);
    if (result != DN_OK)
        return result;
    load->done += load->chunk_done;
    load->chunk_done = 0;
    return load->done == load->bundle->size ? DN_OK : DN_BUSY;
}
