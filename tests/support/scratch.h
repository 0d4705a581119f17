/* Files for a test to build from. */
#pragma once

#include <glib.h>

/* A new empty folder, which goes with all in it when the test ends. The text lasts as long. */
const char *scratch_folder(void);

/* A path in `folder`, which lasts until the test ends. */
const char *scratch_path(const char *folder, const char *name);

/* Each writes a file, making its folders, and returns its path. */
const char *scratch_text(const char *folder, const char *name, const char *text);
const char *scratch_bytes(const char *folder, const char *name, GBytes *bytes);

/* Seeded bytes: `repeats` percent of them copy earlier ones, and the rest are random. */
GBytes *mixed_bytes(guint32 seed, gsize size, int repeats);
