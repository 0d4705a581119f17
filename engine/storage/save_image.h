/* storage/save_image.h: one copy of a save, as a file's bytes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct DnSaveImage {
    uint32_t magic;
    uint32_t checksum; /* CRC-32 of the rest of the file. */
    uint32_t serial;   /* One more than the copy before. */
    uint32_t size;
    uint32_t version;
    uint8_t data[];
} DnSaveImage;

/** The size of the file for `size` bytes of data, in a memory with such blocks. */
uint32_t dn_save_image_size(uint32_t size, uint32_t block_size);

/** Pads the data and sets the magic and checksum, once the rest is filled in. */
void dn_save_image_seal(DnSaveImage *image, uint32_t file_size);

bool dn_save_image_is_whole(const DnSaveImage *image, uint32_t file_size);
