/*
 * dn/save.h: saved games, through the BIOS's backup library. Master SH-2 only, after dn_init.
 *
 * A save has a checksum and a version, and alternates between two files, so a power cut leaves
 * the old save or the new one. Every call blocks, holds the reset button off, and borrows 25 KiB
 * and up to three times the size of the save from the scene arenas (else DN_ERR_NO_RAM). Each can
 * give DN_ERR_SAVE_NO_DEVICE, and all but dn_save_format DN_ERR_SAVE_UNFORMATTED.
 */
#pragma once

#include <dn/result.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum DnSaveDevice { DN_SAVE_INTERNAL, DN_SAVE_CARTRIDGE } DnSaveDevice;

typedef struct DnSaveDesc {
    /* 1 to 8 of A-Z, 0-9 and inner underscores, else DN_ERR_ARGUMENT. All games share the memory,
     * so choose one that no other would. */
    const char *name;
    const char *comment; /* For the console's memory manager; 10 characters show. May be NULL. */
    uint16_t version;    /* Of the data's layout. */
    DnSaveDevice device;
} DnSaveDesc;

/**
 * Replaces the save, and reads it back. After DN_ERR_SAVE_FULL, DN_ERR_SAVE_PROTECTED or
 * DN_ERR_SAVE_DAMAGED the previous save is still there.
 */
DnResult dn_save_write(const DnSaveDesc *desc, const void *data, size_t size);

typedef struct DnSaveInfo {
    uint32_t size;
    uint16_t version;
    bool other_copy_damaged; /* So this may be the save before the last. */
} DnSaveInfo;

/**
 * Reads the newest whole copy, and clears the rest of `capacity`. Gives DN_ERR_NOT_FOUND,
 * DN_ERR_SAVE_DAMAGED, or DN_ERR_SAVE_VERSION if it has another version or is larger than
 * `capacity`; `data` is then untouched. `info`, which may be NULL, is also set for the last of
 * these, so that a game can read an old version and convert it.
 */
DnResult dn_save_read(const DnSaveDesc *desc, void *data, size_t capacity, DnSaveInfo *info);

/** Removes both copies. DN_ERR_NOT_FOUND if there was neither. */
DnResult dn_save_delete(const DnSaveDesc *desc);

typedef struct DnSaveSpace {
    uint32_t block_size; /* Bytes. */
    uint32_t free_blocks;
    uint32_t needed_blocks; /* For both copies of a save of the size asked about. */
} DnSaveSpace;

DnResult dn_save_space(DnSaveDevice device, size_t size, DnSaveSpace *space);

/**
 * Formats memory that is unformatted; ask the player first. Formatted memory may hold other
 * games' saves, and gives DN_ERR_STATE.
 */
DnResult dn_save_format(DnSaveDevice device);
