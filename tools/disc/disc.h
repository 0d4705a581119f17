/* Writes a Saturn disc as one MODE1/2352 .bin and one .cue. */
#pragma once

#include <glib.h>

enum {
    DISC_MAX_FILES = 252, /* The CD block remembers 254 directory records, with "." and "..". */
    DISC_MAX_AUDIO_TRACKS = 98,
    DISC_MAX_SECTORS = 63 * 60 * 75,
};

typedef struct DiscFile {
    const char *name; /* In the root directory: upper-case 8.3 of A-Z, 0-9 and _. */
    GBytes *bytes;
} DiscFile;

typedef struct DiscDesc {
    /* Header texts; NULL gives a default. They are turned into ASCII and cut to fit. */
    const char *title, *maker, *product;
    const char *version; /* "V1.000" */
    const char *date;    /* "YYYYMMDD"; the default is fixed, never today's. */

    GBytes *program; /* Raw code for DN_DISC_PROGRAM_ADDRESS; the first file on the disc. */

    /* They follow the program in this order, each on the next whole sector, with no gaps. */
    const DiscFile *files;
    guint file_count;

    /* 44.1 kHz 16-bit little-endian stereo. Element i becomes track 2 + i, with its pause, and is
     * padded with silence to 4 seconds. A disc with none gets one silent track. */
    GBytes *const *audio_tracks;
    guint audio_track_count;

    GBytes *boot_code; /* From boot_code_load(); NULL makes a disc for Dione's boot ROM only. */
} DiscDesc;

typedef struct DiscSummary {
    guint32 data_sectors; /* Track 1 with its padding and gap. */
    guint32 total_sectors;
} DiscSummary;

/* Writes `cue_path` (which ends in ".cue") and the .bin beside it: both whole, or neither.
 * The same description gives the same bytes. `summary` may be NULL. */
gboolean disc_write(const DiscDesc *desc, const char *cue_path, DiscSummary *summary,
                    GError **error);
