/* Samples of each format that Dione reads, and seeded ways to spoil them. */
#pragma once

#include <glib.h>

/* A few changes: cuts, repeats, wild bytes, and numbers at the ends of their ranges. */
GBytes *damage_bytes(GRand *random, GBytes *bytes);

typedef struct Format {
    const char *name; /* Of the file that gets damaged. */
    /* Writes it, sound, at `path`, and whatever else it needs beside it. */
    void (*write)(const char *path);
    gboolean (*read)(const char *path, GError **error);
    gboolean is_ours; /* Whether Dione parses it, rather than a library. */
} Format;

/* Ends with { 0 }. */
extern const Format formats[];

/* Writes the sample in a scratch folder, and then calls `check` on each of `rounds` spoilt copies.
 */
void damage_each(const Format *format, int rounds,
                 void (*check)(const Format *format, const char *path));
