/* base/lifetimes.h: giving the program, scene and frame arenas their memory. */
#pragma once

#include <dn/arena.h>
#include <dn/result.h>

/** Shares `size` bytes between the program and scene arenas of `ram`. */
void dn_lifetimes_set_memory(DnRam ram, void *memory, size_t size);

/** Takes the frame arena from the program arena in high RAM. DN_OK or DN_ERR_NO_RAM. */
DnResult dn_lifetimes_reserve_frame(size_t size);
