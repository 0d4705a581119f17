/* Standard MIDI files, as one list of timed messages. */
#pragma once

#include <glib.h>

enum { MIDI_CHANNELS = 16, MIDI_KEYS = 128 };

typedef enum MidiType {
    MIDI_NOTE_OFF = 0x80,
    MIDI_NOTE_ON = 0x90, /* Never of velocity 0. */
    MIDI_KEY_PRESSURE = 0xA0,
    MIDI_CONTROL = 0xB0,
    MIDI_PROGRAM = 0xC0,
    MIDI_PRESSURE = 0xD0,
    MIDI_BEND = 0xE0,
    MIDI_SYSEX = 0xF0,
} MidiType;

typedef struct MidiEvent {
    double time; /* Seconds. */
    MidiType type;
    guint8 channel, a, b;
    const guint8 *sysex; /* Without F0 and F7. */
    guint sysex_size;
} MidiEvent;

typedef struct Midi {
    GArray *events; /* Of MidiEvent, by time. */
    double length;  /* Seconds to the end of the longest track. */
    /* From the markers "loopStart" and "loopEnd" or controller 111; else 0 and `length`. */
    double loop_start, loop_end;
    GBytes *file;
} Midi;

gboolean midi_recognise(GBytes *file);

/* `path` is for messages. */
Midi *midi_parse(GBytes *file, const char *path, double max_seconds, GError **error);
void midi_free(Midi *midi);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Midi, midi_free)
