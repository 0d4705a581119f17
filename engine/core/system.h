/* core/system.h: bringing up the machine below the video and sound chips. */
#pragma once

#include <dn/result.h>
#include <stddef.h>

/**
 * Start-up has given main a stack, caches, arenas, the log, crash reports, interrupts, DMA and
 * the field clock. This adds the slave, the pads, the drive and a frame arena of that many bytes.
 * dn_init calls it once.
 */
DnResult dn_system_init(size_t frame_arena_size);
