/* The rules for tracks and sectors. */
#include "disc/check.h"

#include <string.h>

#include "base/parallel.h"
#include "disc/disc.h"
#include "disc/sector.h"
#include "format/disc.h"

enum { MAX_REPORTS_OF_A_RULE = 5, SECTORS_IN_BATCH = 256 };

typedef enum Damage { SOUND, BAD_ADDRESS, BAD_CODES, DAMAGE_KINDS } Damage;

void check_report(Check *check, Severity severity, const char *rule, const char *format, ...)
{
    guint earlier = 0;
    for (guint i = 0; i < check->findings->len; i++)
        earlier += g_str_equal(g_array_index(check->findings, Finding, i).rule, rule);
    if (earlier >= MAX_REPORTS_OF_A_RULE)
        return;
    va_list arguments;
    va_start(arguments, format);
    Finding finding = { severity, rule, g_strdup_vprintf(format, arguments) };
    va_end(arguments);
    g_array_append_val(check->findings, finding);
}

static void check_track(Check *check, const Track *track, const Track *before)
{
    if (track->stray_bytes > 0)
        BROKEN("whole-sectors",
               "track %u's file ends with %u bytes that are no whole sector; it is cut short, or "
               "the track's type is wrong",
               track->number, track->stray_bytes);
    if (track->length < SECTORS_IN_SHORTEST_TRACK)
        BROKEN("track-length", "track %u has %u sectors; pad it to at least %d (4 seconds)",
               track->number, track->length, SECTORS_IN_SHORTEST_TRACK);
    if (track->pre_emphasis)
        BROKEN("pre-emphasis", "track %u has pre-emphasis, which the Saturn does not undo",
               track->number);
    if (!before)
        return;
    if (track->mode != TRACK_AUDIO && before->mode == TRACK_AUDIO)
        BROKEN("track-order", "track %u is data after audio; put all data first", track->number);
    if (track->pause < SECTORS_IN_GAP)
        BROKEN("pause", "track %u has a pause of %u sectors before it; give it %d (2 seconds)",
               track->number, track->pause, SECTORS_IN_GAP);
}

static void check_tracks(Check *check)
{
    const Track *last = NULL;
    for (guint i = 0; i < check->image->tracks->len; i++) {
        check_track(check, disc_image_track(check->image, i), last);
        last = disc_image_track(check->image, i);
    }
    if (!last)
        return;
    Msf length = msf_from_sectors(last->start + last->length);
    if (last->start + last->length > DISC_MAX_SECTORS)
        BROKEN("disc-length", "the disc lasts %u:%02u; the limit is 63 minutes", length.minutes,
               length.seconds);
    if (last->mode != TRACK_AUDIO)
        check_report(check, SEVERITY_WARNING, "audio-track",
                     "there is no audio track; Sega's standards ask for one");
}

typedef struct Scan {
    const DiscImage *image;
    guint8 *damage;
} Scan;

static void scan_batch(gsize batch, void *data)
{
    const Scan *scan = data;
    guint32 end = MIN((batch + 1) * SECTORS_IN_BATCH, disc_image_track(scan->image, 0)->length);
    for (guint32 sector = batch * SECTORS_IN_BATCH; sector < end; sector++) {
        const guint8 *stored = disc_image_stored_sector(scan->image, sector);
        guint8 right[SECTOR_RAW_SIZE];
        if (!stored)
            return;
        sector_encode(right, sector, stored + SECTOR_DATA_OFFSET);
        if (memcmp(stored, right, SECTOR_DATA_OFFSET) != 0)
            scan->damage[sector] = BAD_ADDRESS;
        else if (memcmp(stored, right, sizeof right) != 0)
            scan->damage[sector] = BAD_CODES;
    }
}

static void check_sectors(Check *check)
{
    guint32 length = disc_image_track(check->image, 0)->length;
    g_autofree guint8 *damage = g_malloc0(length);
    parallel_for("checking sectors", length / SECTORS_IN_BATCH + 1, scan_batch,
                 &(Scan){ check->image, damage });
    guint32 count[DAMAGE_KINDS] = { 0 }, first[DAMAGE_KINDS] = { 0 };
    for (guint32 sector = 0; sector < length; sector++)
        if (count[damage[sector]]++ == 0)
            first[damage[sector]] = sector;
    if (count[BAD_ADDRESS] > 0)
        BROKEN("sector-header",
               "the sync pattern, address or mode is wrong in %u of track 1's sectors, first in "
               "sector %u",
               count[BAD_ADDRESS], first[BAD_ADDRESS]);
    if (count[BAD_CODES] > 0)
        BROKEN("edc-ecc",
               "the EDC or ECC is wrong in %u of track 1's sectors, first in sector %u; a "
               "console's drive cannot trust them",
               count[BAD_CODES], first[BAD_CODES]);
}

static void check_postgap(Check *check)
{
    const Track *track = disc_image_track(check->image, 0);
    guint32 gap = track->length - MIN(check->sectors_used, track->length) + track->postgap;
    gboolean more_follows = check->image->tracks->len > 1;
    if (check->sectors_used > 0 && gap < SECTORS_IN_GAP)
        check_report(check, more_follows ? SEVERITY_ERROR : SEVERITY_WARNING, "postgap",
                     "track 1 ends %u sectors after its last file; the drive needs a gap of %d",
                     gap, SECTORS_IN_GAP);
}

/* Whether track 1 can be read as the cue sheet describes it. */
static gboolean check_data_track(Check *check)
{
    const Track *track = disc_image_track(check->image, 0);
    const guint8 *first = disc_image_stored_sector(check->image, 0);
    gboolean is_raw = track->sector_size == SECTOR_RAW_SIZE;
    if (track->mode != TRACK_MODE_1) {
        BROKEN("first-track", "track 1 must be mode 1 data");
        return FALSE;
    }
    if (first && !is_raw && sector_has_sync(first)) {
        BROKEN("sector-size", "track 1 is called MODE1/2048, but holds raw sectors; call it "
                              "MODE1/2352");
        return FALSE;
    }
    if (first && is_raw && memcmp(first, DN_DISC_HARDWARE_ID, strlen(DN_DISC_HARDWARE_ID)) == 0) {
        BROKEN("sector-size", "track 1 is called MODE1/2352, but holds bare data; call it "
                              "MODE1/2048");
        return FALSE;
    }
    return TRUE;
}

static void finding_clear(gpointer finding)
{
    g_free(((Finding *)finding)->text);
}

GArray *disc_check(const DiscImage *image, const char *boot_code_sha256)
{
    Check check = { .image = image, .findings = g_array_new(FALSE, FALSE, sizeof(Finding)) };
    g_array_set_clear_func(check.findings, finding_clear);
    if (!check_data_track(&check))
        return check.findings;
    check_tracks(&check);
    check_header(&check, boot_code_sha256);
    check_filesystem(&check);
    check_postgap(&check);
    const Track *track = disc_image_track(image, 0);
    if (track->sector_size == SECTOR_RAW_SIZE && track->length <= 2 * DISC_MAX_SECTORS)
        check_sectors(&check);
    return check.findings;
}
