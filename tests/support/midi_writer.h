/* Small MIDI files for tests. A pulse is a millisecond until the tempo changes. */
#pragma once

#include <glib.h>

typedef struct MidiMessage {
    guint pulse;
    const char *bytes; /* In hexadecimal, like "90 3C 7F". */
} MidiMessage;

/* One track of messages, in order of time, which ends with { 0 }. */
GBytes *midi_write(const MidiMessage *messages);
