#include "disc/cue.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sndfile.h>
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "disc/sector.h"

enum { MAX_TRACKS = 99, MAX_SHEET_SIZE = 1 << 20, BYTES_PER_SAMPLE = 4 };

typedef struct Sheet {
    const char *path;
    guint line;
    GArray *tracks;

    char *file;
    gboolean file_is_sound;
    guint64 file_size;
    guint64 file_offset; /* How far the indexes have led, in bytes and in sectors. */
    guint32 file_sector;

    guint32 *growing; /* The pause or length that the sectors from here on belong to. */
    guint growing_sector_size;
    int index; /* The current track's latest, or -1. */
} Sheet;

#define REFUSE(...) fail_at(error, sheet->path, sheet->line, __VA_ARGS__)

static Track *current_track(const Sheet *sheet)
{
    return sheet->tracks->len ? &g_array_index(sheet->tracks, Track, sheet->tracks->len - 1) : NULL;
}

/* Cuts the first word off *text. */
static const char *take_word(char **text)
{
    char *word = *text, *end = word + strcspn(word, " \t");
    *text = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

static gboolean parse_number(const char *text, guint max, guint *number)
{
    guint64 value = 0;
    gboolean valid = g_ascii_string_to_unsigned(text, 10, 0, max, &value, NULL);
    *number = value;
    return valid;
}

static gboolean parse_time(Sheet *sheet, const char *text, guint32 *sectors, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 3);
    Msf time;
    if (g_strv_length(parts) != 3 || !parse_number(parts[0], 99, &time.minutes) ||
        !parse_number(parts[1], 59, &time.seconds) ||
        !parse_number(parts[2], SECTORS_PER_SECOND - 1, &time.frames))
        return REFUSE("'%.20s' is not a time; write minutes:seconds:frames, as in 00:02:00", text);
    *sectors = (time.minutes * 60 + time.seconds) * SECTORS_PER_SECOND + time.frames;
    return TRUE;
}

gboolean cue_file_size(const char *path, guint64 *size, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return fail(error, path, "cannot be read: %s", g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return fail(error, path, "is not an ordinary file");
    *size = status.st_size;
    return TRUE;
}

/* The size that a WAVE or other sound file has once it is on the disc. */
static gboolean measure_sound(Sheet *sheet, GError **error)
{
    SF_INFO info = { 0 };
    SNDFILE *sound = sf_open(sheet->file, SFM_READ, &info);
    if (!sound)
        return REFUSE("'%s' is not a sound file: %s", sheet->file, sf_strerror(NULL));
    sf_close(sound);
    if (info.samplerate != 44100 || info.channels != 2)
        return REFUSE("'%s' must be 44,100 Hz stereo to be CD audio", sheet->file);
    sheet->file_size = round_up(info.frames * BYTES_PER_SAMPLE, SECTOR_RAW_SIZE);
    return TRUE;
}

/* Gives the rest of the file to the pause or track that it ends in. */
static void end_file(Sheet *sheet)
{
    if (!sheet->growing)
        return;
    guint64 rest = sheet->file_size - sheet->file_offset;
    *sheet->growing += MIN(rest / sheet->growing_sector_size, G_MAXINT32 / MAX_TRACKS);
    current_track(sheet)->stray_bytes = rest % sheet->growing_sector_size;
}

static gboolean parse_file(Sheet *sheet, char *arguments, GError **error)
{
    char *type = arguments + strlen(arguments);
    while (type > arguments && !g_ascii_isspace(type[-1]) && type[-1] != '"')
        type--;
    if (type == arguments || *type == '\0')
        return REFUSE("FILE needs a name and a type, as in FILE \"game.bin\" BINARY");
    g_autofree char *quoted = g_strndup(arguments, type - arguments);
    const char *name = g_strstrip(g_strdelimit(quoted, "\"", ' '));

    end_file(sheet);
    g_free(sheet->file);
    sheet->file = path_find_beside(sheet->path, name);
    if (!sheet->file)
        return REFUSE("'%s' is not beside the cue sheet; correct the name or move the file", name);
    sheet->file_offset = sheet->file_sector = 0;
    sheet->file_is_sound =
        g_ascii_strcasecmp(type, "BINARY") != 0 && g_ascii_strcasecmp(type, "MOTOROLA") != 0;
    return cue_file_size(sheet->file, &sheet->file_size, error) &&
           (!sheet->file_is_sound || measure_sound(sheet, error));
}

static gboolean end_track(Sheet *sheet, GError **error)
{
    const Track *track = current_track(sheet);
    if (track && sheet->index < 1)
        return fail_at(error, sheet->path, track->line, "track %u has no INDEX 01", track->number);
    return TRUE;
}

static gboolean parse_track(Sheet *sheet, char *arguments, GError **error)
{
    static const struct {
        const char *name;
        TrackMode mode;
        guint sector_size;
    } types[] = {
        { "AUDIO", TRACK_AUDIO, 2352 },       { "MODE1/2048", TRACK_MODE_1, 2048 },
        { "MODE1/2352", TRACK_MODE_1, 2352 }, { "MODE2/2336", TRACK_MODE_2, 2336 },
        { "MODE2/2352", TRACK_MODE_2, 2352 },
    };
    Track track = { .line = sheet->line };
    if (!sheet->file)
        return REFUSE("TRACK comes before any FILE");
    if (!end_track(sheet, error))
        return FALSE;
    if (!parse_number(take_word(&arguments), MAX_TRACKS, &track.number) ||
        track.number != sheet->tracks->len + 1)
        return REFUSE("tracks count from 01 to 99 in order, so this must be track %02u",
                      sheet->tracks->len + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (g_ascii_strcasecmp(arguments, types[i].name) == 0) {
            track.mode = types[i].mode;
            track.sector_size = types[i].sector_size;
        }
    }
    if (track.sector_size == 0)
        return REFUSE("'%.20s' is not a type of track on a Saturn disc; use MODE1/2352 or AUDIO",
                      arguments);
    if (sheet->file_is_sound && track.mode != TRACK_AUDIO)
        return REFUSE("a data track needs a BINARY file");

    /* The array may move, and `growing` with it. */
    Track *previous = current_track(sheet);
    g_array_append_val(sheet->tracks, track);
    if (previous)
        sheet->growing = &current_track(sheet)[-1].length;
    sheet->index = -1;
    return TRUE;
}

static gboolean parse_index(Sheet *sheet, char *arguments, GError **error)
{
    Track *track = current_track(sheet);
    guint index;
    guint32 sector = 0;
    if (!parse_number(take_word(&arguments), 99, &index) || (int)index <= sheet->index ||
        (index > 1 && sheet->index < 1))
        return REFUSE("a track's indexes count up from 00 or 01");
    if (!parse_time(sheet, arguments, &sector, error))
        return FALSE;
    if (sector < sheet->file_sector)
        return REFUSE("%s is earlier than the index before it", arguments);

    guint32 passed = sector - sheet->file_sector;
    sheet->file_offset +=
        (guint64)passed * (sheet->growing ? sheet->growing_sector_size : track->sector_size);
    if (sheet->file_offset >= sheet->file_size)
        return REFUSE("%s is past the end of '%s', which may be cut short", arguments, sheet->file);
    if (sheet->growing)
        *sheet->growing += passed;
    sheet->file_sector = sector;
    sheet->index = (int)index;
    sheet->growing = index == 0 ? &track->pause : &track->length;
    sheet->growing_sector_size = track->sector_size;
    if (index == 1) {
        track->path = g_strdup(sheet->file);
        track->offset = sheet->file_offset;
    }
    return TRUE;
}

static gboolean parse_gap(Sheet *sheet, const char *time, guint32 *gap, GError **error)
{
    guint32 sectors = 0;
    if (!parse_time(sheet, time, &sectors, error))
        return FALSE;
    *gap += sectors;
    return TRUE;
}

static gboolean parse_line(Sheet *sheet, char *line, GError **error)
{
    static const char *const ignored[] = { "",          "REM",        "CATALOG",    "ISRC", "TITLE",
                                           "PERFORMER", "SONGWRITER", "CDTEXTFILE", NULL };
    g_autofree char *command = g_ascii_strup(take_word(&line), -1);
    if (g_strv_contains(ignored, command))
        return TRUE;
    if (g_str_equal(command, "FILE"))
        return parse_file(sheet, line, error);
    if (g_str_equal(command, "TRACK"))
        return parse_track(sheet, line, error);

    Track *track = current_track(sheet);
    if (track && g_str_equal(command, "INDEX"))
        return parse_index(sheet, line, error);
    if (track && g_str_equal(command, "PREGAP"))
        return parse_gap(sheet, line, &track->pause, error);
    if (track && g_str_equal(command, "POSTGAP"))
        return parse_gap(sheet, line, &track->postgap, error);
    if (track && g_str_equal(command, "FLAGS")) {
        track->pre_emphasis = g_regex_match_simple("\\bPRE\\b", line, G_REGEX_CASELESS, 0);
        return TRUE;
    }
    return REFUSE("'%.20s' is not a command that a cue sheet can have here", command);
}

static void place_tracks(GArray *tracks)
{
    for (guint i = 1; i < tracks->len; i++) {
        Track *track = &g_array_index(tracks, Track, i), *before = track - 1;
        track->start = before->start + before->length + before->postgap + track->pause;
    }
}

static gboolean parse_sheet(Sheet *sheet, const char *text, GError **error)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (sheet->line = 1; lines[sheet->line - 1]; sheet->line++)
        if (!parse_line(sheet, g_strstrip(lines[sheet->line - 1]), error))
            return FALSE;
    if (!current_track(sheet))
        return fail(error, sheet->path, "has no TRACK, so it is not a cue sheet");
    if (!end_track(sheet, error))
        return FALSE;
    end_file(sheet);
    place_tracks(sheet->tracks);
    return TRUE;
}

gboolean cue_read(const char *path, GArray *tracks, GError **error)
{
    guint64 size = 0;
    if (!cue_file_size(path, &size, error))
        return FALSE;
    if (size > MAX_SHEET_SIZE)
        return fail(error, path, "is too large to be a cue sheet");
    g_autofree char *text = file_read_text(path, error);
    Sheet sheet = { .path = path, .tracks = tracks };
    gboolean parsed = text && parse_sheet(&sheet, text, error);
    g_free(sheet.file);
    return parsed;
}
