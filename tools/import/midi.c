/* No library serves here: libsmf aborts on damaged files, and FluidSynth's player hides markers. */
#include "import/midi.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/order.h"
#include "import/recording.h"

enum {
    CHUNK_HEADER = 8,
    HEADER_SIZE = CHUNK_HEADER + 6,
    RMID_HEADER = 20,
    STATUS_BIT = 0x80,
    STATUS_ESCAPE = 0xF7,
    STATUS_META = 0xFF,
    META_MARKER = 0x06,
    META_END = 0x2F,
    META_TEMPO = 0x51,
    CONTROL_LOOP_START = 111,
    DIVISION_SMPTE = 0x8000,
    DEFAULT_TEMPO = 500000,
};

typedef enum Mark { MARK_MESSAGE, MARK_TEMPO, MARK_LOOP_START, MARK_LOOP_END, MARK_END } Mark;

typedef struct Entry {
    guint64 pulse;
    Mark mark;
    guint32 tempo; /* Microseconds a beat. */
    MidiEvent event;
} Entry;

typedef struct Reader {
    const guint8 *at, *end;
    gboolean damaged;
} Reader;

static const guint8 *take(Reader *reader, gsize size)
{
    if (size > (gsize)(reader->end - reader->at)) {
        reader->damaged = TRUE;
        return NULL;
    }
    reader->at += size;
    return reader->at - size;
}

static guint8 take_byte(Reader *reader)
{
    const guint8 *byte = take(reader, 1);
    return byte ? *byte : 0;
}

static guint32 take_number(Reader *reader)
{
    guint32 value = 0;
    for (int i = 0; i < 4; i++) {
        guint8 byte = take_byte(reader);
        value = value << 7 | (byte & 0x7F);
        if (!(byte & STATUS_BIT))
            return value;
    }
    reader->damaged = TRUE;
    return 0;
}

static gboolean text_is(const guint8 *text, guint size, const char *word)
{
    return size == strlen(word) && !g_ascii_strncasecmp((const char *)text, word, size);
}

/* The readers below return whether the entry is of any use. */

static gboolean read_meta(Reader *track, Entry *entry)
{
    guint8 type = take_byte(track);
    guint32 size = take_number(track);
    const guint8 *data = take(track, size);
    if (!data)
        return FALSE;
    if (type == META_END) {
        entry->mark = MARK_END;
        track->at = track->end;
    } else if (type == META_TEMPO && size == 3) {
        entry->mark = MARK_TEMPO;
        entry->tempo = (guint32)data[0] << 16 | get_u16(data + 1);
    } else if (type == META_MARKER && text_is(data, size, "loopStart")) {
        entry->mark = MARK_LOOP_START;
    } else if (type == META_MARKER && text_is(data, size, "loopEnd")) {
        entry->mark = MARK_LOOP_END;
    }
    return entry->mark != MARK_MESSAGE;
}

static gboolean read_sysex(Reader *track, Entry *entry)
{
    guint32 size = take_number(track);
    const guint8 *data = take(track, size);
    entry->event = (MidiEvent){ .type = MIDI_SYSEX, .sysex = data, .sysex_size = size - 1 };
    return data && size > 1 && data[size - 1] == STATUS_ESCAPE;
}

static gboolean read_message(Reader *track, guint8 status, Entry *entry)
{
    MidiEvent *event = &entry->event;
    event->type = status & 0xF0;
    event->channel = status & 0x0F;
    /* Some programs write volumes above 127. */
    guint8 a = take_byte(track), b = 0;
    if (event->type != MIDI_PROGRAM && event->type != MIDI_PRESSURE)
        b = take_byte(track);
    event->a = MIN(a, 127);
    event->b = MIN(b, 127);
    if (event->type == MIDI_NOTE_ON && !event->b)
        event->type = MIDI_NOTE_OFF;
    if (event->type == MIDI_CONTROL && event->a == CONTROL_LOOP_START)
        entry->mark = MARK_LOOP_START;
    return TRUE;
}

static gboolean read_track(Reader track, GArray *entries)
{
    guint64 pulse = 0;
    guint8 running = 0;
    while (track.at < track.end && !track.damaged) {
        pulse += take_number(&track);
        Entry entry = { .pulse = pulse };
        guint8 status =
            track.at < track.end && *track.at < STATUS_BIT ? running : take_byte(&track);
        gboolean useful;
        if (status == STATUS_META) {
            useful = read_meta(&track, &entry);
        } else if (status == MIDI_SYSEX || status == STATUS_ESCAPE) {
            useful = read_sysex(&track, &entry) && status == MIDI_SYSEX;
        } else if (status >= STATUS_BIT && status < MIDI_SYSEX) {
            running = status;
            useful = read_message(&track, status, &entry);
        } else {
            return FALSE;
        }
        if (useful)
            g_array_append_val(entries, entry);
    }
    return !track.damaged;
}

static gboolean read_tracks(Reader *file, guint count, GArray *entries, const char *path,
                            GError **error)
{
    for (guint track = 1; track <= count;) {
        const guint8 *header = take(file, CHUNK_HEADER);
        const guint8 *body = header ? take(file, get_u32(header + 4)) : NULL;
        if (!body)
            return fail(error, path, "the file is cut short in track %u of %u; export it again",
                        track, count);
        if (memcmp(header, "MTrk", 4) != 0)
            continue;
        if (!read_track((Reader){ .at = body, .end = file->at }, entries))
            return fail(error, path, "track %u is damaged; export the file again", track);
        track++;
    }
    return TRUE;
}

static int by_pulse(const void *a, const void *b)
{
    guint64 first = ((const Entry *)a)->pulse, second = ((const Entry *)b)->pulse;
    return ORDER(first, second);
}

static double pulse_seconds(guint division, guint32 tempo)
{
    if (!(division & DIVISION_SMPTE))
        return tempo / 1e6 / division;
    int frames = -(gint8)(division >> 8);
    return 1 / ((frames == 29 ? 29.97 : frames) * (division & 0xFF));
}

static void time_entries(Midi *midi, GArray *entries, guint division)
{
    g_array_sort(entries, by_pulse); /* Stable, so each track keeps its order. */
    guint32 tempo = DEFAULT_TEMPO;
    guint64 pulse = 0;
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        midi->length += (double)(entry->pulse - pulse) * pulse_seconds(division, tempo);
        pulse = entry->pulse;
        entry->event.time = midi->length;
        if (entry->mark == MARK_MESSAGE)
            g_array_append_val(midi->events, entry->event);
        else if (entry->mark == MARK_TEMPO)
            tempo = entry->tempo;
        else if (entry->mark == MARK_LOOP_START)
            midi->loop_start = midi->length;
        else if (entry->mark == MARK_LOOP_END)
            midi->loop_end = midi->length;
    }
    if (midi->loop_end <= midi->loop_start)
        midi->loop_end = midi->length;
    if (midi->loop_end <= midi->loop_start)
        midi->loop_start = 0;
}

/* Where the MIDI data starts, which an .rmi file wraps; NULL for other files. */
static const guint8 *find_header(GBytes *file)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(file, &size);
    gsize skip = size > RMID_HEADER && !memcmp(data + 8, "RMIDdata", 8) ? RMID_HEADER : 0;
    return size >= skip + 4 && !memcmp(data + skip, "MThd", 4) ? data + skip : NULL;
}

gboolean midi_recognise(GBytes *file)
{
    return find_header(file) != NULL;
}

static gboolean has_notes(const Midi *midi)
{
    for (guint i = 0; i < midi->events->len; i++)
        if (g_array_index(midi->events, MidiEvent, i).type == MIDI_NOTE_ON)
            return TRUE;
    return FALSE;
}

static gboolean read_midi(Midi *midi, const char *path, double max_seconds, GError **error)
{
    gsize size;
    const guint8 *data = g_bytes_get_data(midi->file, &size);
    Reader reader = { .at = find_header(midi->file), .end = data + size };
    if (!reader.at)
        return fail(error, path, "this is not a MIDI file");
    const guint8 *header = take(&reader, HEADER_SIZE);
    if (!header || !take(&reader, get_u32(header + 4) - (HEADER_SIZE - CHUNK_HEADER)))
        return fail(error, path, "the file is cut short in its header; export it again");
    guint format = get_u16(header + 8), tracks = get_u16(header + 10);
    guint division = get_u16(header + 12);
    if (!(division & (division & DIVISION_SMPTE ? 0xFF : 0xFFFF)))
        return fail(error, path, "its header gives a beat no length; export it again");
    if (format > 1 && tracks > 1)
        return fail(error, path, "it is of MIDI format %u; export it as format 0 or 1", format);

    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    if (!read_tracks(&reader, tracks, entries, path, error))
        return FALSE;
    time_entries(midi, entries, division);
    if (!has_notes(midi))
        return fail(error, path, "it holds no notes; export it again with its tracks unmuted");
    return recording_check_length(path, midi->length, max_seconds, error);
}

Midi *midi_parse(GBytes *file, const char *path, double max_seconds, GError **error)
{
    g_autoptr(Midi) midi = g_new0(Midi, 1);
    midi->file = g_bytes_ref(file);
    midi->events = g_array_new(FALSE, FALSE, sizeof(MidiEvent));
    return read_midi(midi, path, max_seconds, error) ? g_steal_pointer(&midi) : NULL;
}

void midi_free(Midi *midi)
{
    g_array_unref(midi->events);
    g_bytes_unref(midi->file);
    g_free(midi);
}
