/* For the frame loop. */
#pragma once

#include <stdint.h>

/*
 * Waits until the frame's cells are in VRAM, and returns the cycles that the slave spent on them.
 * Weak, so that a game without maps links none of their code.
 */
uint32_t dn_map_end_frame(void) __attribute__((weak));
