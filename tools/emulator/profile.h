/* The host's end of the sampling profiler; engine/saturn/sampler.S is the other. */
#pragma once

#include "emulator/live_memory.h"
#include "emulator/symbols.h"

typedef struct Profile Profile;

Profile *profile_new(Symbols *symbols, double fields_per_second);
void profile_free(Profile *profile);

/* Call after every field from power-on. Samples are kept while `keep`. `frames` is how many frames
 * have been shown. */
void profile_poll(Profile *profile, LiveMemory *memory, gboolean keep, guint frames);

/* Cycles by function for each CPU. */
char *profile_table(Profile *profile);

/* A timeline in Chrome's trace format. */
gboolean profile_write_trace(Profile *profile, const char *path, GError **error);
