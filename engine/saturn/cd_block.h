/*
 * saturn/cd_block.h: the CD block's commands. It needs only saturn/timer.c and a little zeroed RAM,
 * so the boot ROM shares it. Games go through saturn/drive.h, which owns the drive.
 *
 * Calls return DN_OK, DN_ERR_TIMEOUT, DN_BUSY (the block says "wait") or DN_ERR_DISC (rejected).
 * None waits for the disc to move, except those that say they block.
 */
#pragma once

#include <dn/result.h>
#include <stdbool.h>
#include <stdint.h>

/** A frame address (FAD) is a logical block address plus this. */
#define DN_CD_FAD_OF_LBA_0 150

#define DN_CD_SECTOR_SIZE 2048

/** The sectors that all partitions can hold together. */
#define DN_CD_BUFFER_SECTORS 200

typedef enum DnCdState {
    DN_CD_BUSY,
    DN_CD_PAUSED,
    DN_CD_STANDBY,
    DN_CD_PLAYING,
    DN_CD_SEEKING,
    DN_CD_SCANNING,
    DN_CD_OPEN,
    DN_CD_NO_DISC,
    DN_CD_RETRYING,
    DN_CD_ERROR,
    DN_CD_FATAL,
} DnCdState;

/** Empties the buffer, and sets 2048-byte sectors and error retries. Blocks after power-on. */
DnResult dn_cd_init(void);

/** Has the block check the disc, without which no sector arrives. Blocks. The boot ROM's job. */
DnResult dn_cd_authenticate(void);

/** Reads whole sectors to a 4-aligned address, and blocks; no retries. For the boot ROM. */
DnResult dn_cd_read(uint32_t lba, uint32_t count, void *destination);

/** The state that came with the last answer. Costs no command. */
DnCdState dn_cd_state(void);

/** Whether the lid was opened since dn_cd_init. Costs no command. */
bool dn_cd_disc_changed(void);

DnResult dn_cd_position(uint32_t *fad);

/** Where an audio track starts, and the next pause or the disc's end. Also DN_ERR_NOT_FOUND. */
DnResult dn_cd_find_audio_track(int track, uint32_t *fad, uint32_t *count);

/** Starts reading `count` sectors into a partition, 0 to 23, which accepts no others. */
DnResult dn_cd_play_data(int partition, uint32_t fad, uint32_t count);

DnResult dn_cd_play_audio(uint32_t fad, uint32_t count, bool repeat);

/** From now on no sector reaches any partition. */
DnResult dn_cd_disconnect(void);

DnResult dn_cd_pause(void);

DnResult dn_cd_count(int partition, uint32_t *count);

/** The address on the disc of a partition's `index`th sector. */
DnResult dn_cd_sector_fad(int partition, uint32_t index, uint32_t *fad);

/** Moves a partition's first sectors to a 4-aligned address in work RAM or on the B-bus. */
DnResult dn_cd_take(int partition, uint32_t count, void *destination);

DnResult dn_cd_drop(int partition, uint32_t first, uint32_t count);
DnResult dn_cd_clear(int partition);
