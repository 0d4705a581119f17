#include "storage/save_image.h"

#include "format/backup.h"
#include <stddef.h>
#include <string.h>

#define MAGIC 0x444E5331U /* "DNS1" */
#define CRC_POLYNOMIAL 0xEDB88320U

static uint32_t checksum_of(const DnSaveImage *image, uint32_t file_size)
{
    const uint8_t *bytes = (const uint8_t *)image;
    uint32_t crc = UINT32_MAX;
    for (uint32_t i = offsetof(DnSaveImage, serial); i < file_size; i++) {
        crc ^= bytes[i];
#pragma GCC unroll 8
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ CRC_POLYNOMIAL : crc >> 1;
    }
    return ~crc;
}

/*
 * Yabause's library writes outside a file of one odd size in each block, and outside one whose
 * list ends exactly with a block. Both sizes are avoided, since that would harm other saves.
 */
uint32_t dn_save_image_size(uint32_t size, uint32_t block_size)
{
    uint32_t file_size = sizeof(DnSaveImage) + size + size % 2;
    uint32_t blocks = dn_backup_blocks_for(file_size, block_size);
    uint32_t list_end = DN_BACKUP_HEADER_SIZE + blocks * DN_BACKUP_LIST_ENTRY_SIZE;
    uint32_t payload = block_size - DN_BACKUP_TAG_SIZE;
    return list_end % payload ? file_size : file_size + payload - DN_BACKUP_LIST_ENTRY_SIZE;
}

void dn_save_image_seal(DnSaveImage *image, uint32_t file_size)
{
    memset(image->data + image->size, 0, file_size - sizeof *image - image->size);
    image->magic = MAGIC;
    image->checksum = checksum_of(image, file_size);
}

bool dn_save_image_is_whole(const DnSaveImage *image, uint32_t file_size)
{
    return file_size >= sizeof *image && image->magic == MAGIC &&
           image->size <= file_size - sizeof *image &&
           image->checksum == checksum_of(image, file_size);
}
