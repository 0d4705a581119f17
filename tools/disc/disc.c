#include "disc/disc.h"

#include <string.h>

#include "base/bytes.h"
#include "base/draft.h"
#include "base/error.h"
#include "disc/filesystem.h"
#include "disc/sector.h"
#include "format/disc.h"

static const guint8 silence[SECTOR_RAW_SIZE];

/* Sega's rules ask for an audio track, so a game without music gets a silent one. */
static guint count_audio_tracks(const DiscDesc *desc)
{
    return MAX(desc->audio_track_count, 1);
}

static gsize audio_track_sectors(const DiscDesc *desc, guint index)
{
    gsize size = index < desc->audio_track_count ? g_bytes_get_size(desc->audio_tracks[index]) : 0;
    return MAX(round_up(size, SECTOR_RAW_SIZE) / SECTOR_RAW_SIZE, SECTORS_IN_SHORTEST_TRACK);
}

static gboolean measure(const DiscDesc *desc, Filesystem *filesystem, const char *path,
                        DiscSummary *summary, GError **error)
{
    if (desc->audio_track_count > DISC_MAX_AUDIO_TRACKS)
        return fail(error, path, "%u audio tracks are too many: a disc holds %d",
                    desc->audio_track_count, DISC_MAX_AUDIO_TRACKS);
    gsize data =
        MAX(filesystem_sector_count(filesystem), SECTORS_IN_SHORTEST_TRACK) + SECTORS_IN_GAP;
    gsize total = data;
    for (guint i = 0; i < count_audio_tracks(desc); i++)
        total += SECTORS_IN_GAP + audio_track_sectors(desc, i);
    if (total > DISC_MAX_SECTORS) {
        Msf length = msf_from_sectors(total), music = msf_from_sectors(total - data);
        return fail(error, path,
                    "the disc would last %u:%02u, of which CD audio is %u:%02u, but the Saturn "
                    "allows 63 minutes; shorten the music or remove files",
                    length.minutes, length.seconds, music.minutes, music.seconds);
    }
    *summary = (DiscSummary){ .data_sectors = data, .total_sectors = total };
    return TRUE;
}

static gboolean write_data_track(Draft *bin, Filesystem *filesystem, guint32 sectors)
{
    for (guint32 sector = 0; sector < sectors; sector++) {
        guint8 data[DN_DISC_SECTOR_SIZE] = { 0 }, raw[SECTOR_RAW_SIZE];
        if (sector < filesystem_sector_count(filesystem) &&
            !filesystem_read_sector(filesystem, data))
            return FALSE;
        sector_encode(raw, sector, data);
        draft_append(bin, raw, sizeof raw);
    }
    return TRUE;
}

static void append_silence(Draft *bin, gsize size)
{
    for (gsize done = 0; done < size; done += sizeof silence)
        draft_append(bin, silence, MIN(size - done, sizeof silence));
}

static void append_index(GString *cue, guint index, const Draft *bin)
{
    Msf time = msf_from_sectors(draft_size(bin) / SECTOR_RAW_SIZE);
    g_string_append_printf(cue, "    INDEX %02u %02u:%02u:%02u\r\n", index, time.minutes,
                           time.seconds, time.frames);
}

/* Pauses are in the .bin, because drive emulators disagree about PREGAP. */
static void write_audio_track(Draft *bin, GString *cue, const DiscDesc *desc, guint index)
{
    g_string_append_printf(cue, "  TRACK %02u AUDIO\r\n", DN_DISC_FIRST_AUDIO_TRACK + index);
    append_index(cue, 0, bin);
    append_silence(bin, SECTORS_IN_GAP * SECTOR_RAW_SIZE);
    append_index(cue, 1, bin);
    gsize size = 0;
    if (index < desc->audio_track_count) {
        const void *samples = g_bytes_get_data(desc->audio_tracks[index], &size);
        draft_append(bin, samples, size);
    }
    append_silence(bin, audio_track_sectors(desc, index) * SECTOR_RAW_SIZE - size);
}

gboolean disc_write(const DiscDesc *desc, const char *cue_path, DiscSummary *summary,
                    GError **error)
{
    g_return_val_if_fail(g_str_has_suffix(cue_path, ".cue"), FALSE);
    g_autofree char *bin_path =
        g_strdup_printf("%.*s.bin", (int)(strlen(cue_path) - strlen(".cue")), cue_path);
    g_autofree char *bin_name = g_path_get_basename(bin_path);
    if (strpbrk(bin_name, "\"\r\n"))
        return fail(error, cue_path, "a cue sheet cannot hold a name with quotes or line breaks");

    DiscSummary size = { 0 };
    g_autoptr(Filesystem) filesystem = filesystem_new(desc, cue_path, error);
    if (!filesystem || !measure(desc, filesystem, cue_path, &size, error))
        return FALSE;
    g_autoptr(Draft) bin = draft_new(bin_path, error);
    if (!bin)
        return FALSE;

    g_autoptr(GString) cue = g_string_new(NULL);
    g_string_printf(cue, "FILE \"%s\" BINARY\r\n  TRACK 01 MODE1/2352\r\n", bin_name);
    append_index(cue, 1, bin);
    if (!write_data_track(bin, filesystem, size.data_sectors))
        return fail(error, bin_path, "libisofs stopped before the end of the files");
    for (guint i = 0; i < count_audio_tracks(desc); i++)
        write_audio_track(bin, cue, desc, i);

    if (summary)
        *summary = size;
    g_autoptr(Draft) sheet = draft_new(cue_path, error);
    if (!sheet)
        return FALSE;
    draft_append(sheet, cue->str, cue->len);
    return draft_commit_pair(bin, sheet, error);
}
