/* The console's memory, read straight out of the waiting Mednafen process.
 *
 * A save state takes several fields' time, which would make a window stutter; this takes
 * microseconds, so the runner can look after every field. */
#pragma once

#include "emulator/netplay.h"

typedef struct LiveMemory LiveMemory;

/* Finds the memories by loading a state in which they are marked. Afterwards the console is in the
 * state `packed`. Returns NULL without an error if Mednafen has gone. */
LiveMemory *live_memory_open(GPid process, Netplay *netplay, GBytes *packed, GError **error);
void live_memory_free(LiveMemory *memory);

/* Work RAM and VDP1's VRAM, in the console's byte order. FALSE elsewhere. */
gboolean live_memory_read(LiveMemory *memory, guint32 address, void *data, gsize size);
gboolean live_memory_write_u32(LiveMemory *memory, guint32 address, guint32 value);
