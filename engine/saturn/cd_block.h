/*
 * saturn/cd_block.h: the CD block's commands. It needs only saturn/timer.c and a little zeroed RAM,
 * so the boot ROM shares it. Games go through saturn/drive.h, which owns the drive.
 *
 * Calls return DN_OK, DN_ERR_TIMEOUT, DN_BUSY (the block says "wait") or DN_ERR_DISC (rejected).
 * None waits for the disc to move, except the two that say so.
 */
#pragma once

#include <dn/result.h>
#include <stdbool.h>
#include <stdint.h>

/** A frame address (FAD) is a logical block address plus this. */
#define DN_CD_FAD_OF_LBA_0 150

/** Resets the selectors and empties the buffer, and sets 2048-byte sectors and error retries. */
DnResult dn_cd_init(void);

/** Has the block check the disc, without which no sector arrives. Blocks. The boot ROM's job. */
DnResult dn_cd_authenticate(void);

/** Reads whole sectors to a 4-aligned address, and blocks; no retries. For the boot ROM. */
DnResult dn_cd_read(uint32_t lba, uint32_t count, void *destination);
