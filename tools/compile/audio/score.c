#include "compile/audio/score.h"

#include "compile/audio/pcm.h"

#include <math.h>

/* A preset sends a little to the reverberation by itself, and the controller adds more. */
#define REVERB_OF_PRESET 0.07
#define REVERB_OF_CONTROLLER 0.2
#define REVERB_AT_LEVEL_7 0.6
#define CENTS_AT_DEPTH_1 3.4

enum {
    CONTROL_ALL_SOUND_OFF = 120,
    CONTROL_ALL_NOTES_OFF = 123,
    MAX_CHIP_LEVEL = 7,
};

typedef struct Key {
    guint note; /* Its index plus 1 while it sounds, else 0. */
    gboolean down, latched;
} Key;

typedef struct Channel {
    SynthChannel state;
    int values[DN_CONTROL_COUNT];
    guint last_change[DN_CONTROL_COUNT]; /* Index plus 1. */
    Key keys[MIDI_KEYS];
} Channel;

typedef struct Performer {
    Score *score;
    Synth *synth;
    guint tick;
    Channel channels[MIDI_CHANNELS];
} Performer;

static guint tick_at(double seconds)
{
    return (guint)lround(seconds / TICK_SECONDS);
}

static Note *note_of(Performer *performer, const Key *key)
{
    return &g_array_index(performer->score->notes, Note, key->note - 1);
}

static void end_note(Performer *performer, Key *key)
{
    if (key->note) {
        Note *note = note_of(performer, key);
        note->end = CLAMP(performer->tick, note->start + 1, note->start + DN_SEQUENCE_MAX_TICKS);
    }
    *key = (Key){ 0 };
}

static void end_notes(Performer *performer, Channel *channel)
{
    for (int key = 0; key < MIDI_KEYS; key++)
        end_note(performer, &channel->keys[key]);
}

static void start_note(Performer *performer, const MidiEvent *event)
{
    Channel *channel = &performer->channels[event->channel];
    if (channel->state.preset.bank < 0)
        return;
    if (channel->state.mono)
        end_notes(performer, channel);
    end_note(performer, &channel->keys[event->a]);
    Note note = {
        .start = performer->tick,
        .channel = event->channel,
        .key = event->a,
        .velocity = event->b,
        .preset = channel->state.preset,
        .channel_gain = channel->state.gain,
    };
    g_array_append_val(performer->score->notes, note);
    channel->keys[event->a] = (Key){ .note = performer->score->notes->len, .down = TRUE };
}

static void end_unless_held(Performer *performer, const Channel *channel, Key *key)
{
    if (!key->down && !key->latched && !channel->state.sustain)
        end_note(performer, key);
}

/* The chip's vibrato depths and send levels each double with a step. */
static int chip_level(double value, double at_level_1)
{
    return value > 0 ? (int)CLAMP(1 + lround(log2(value / at_level_1)), 0, MAX_CHIP_LEVEL) : 0;
}

static void change(Performer *performer, int number, DnControl control, double exact)
{
    Channel *channel = &performer->channels[number];
    GArray *changes = performer->score->changes;
    int value = (int)lround(exact);
    guint last = channel->last_change[control];
    if (last && value == channel->values[control])
        return;
    channel->values[control] = value;
    if (last && g_array_index(changes, Change, last - 1).tick == performer->tick) {
        g_array_index(changes, Change, last - 1).value = value;
        return;
    }
    Change added = { performer->tick, number, control, value };
    g_array_append_val(changes, added);
    channel->last_change[control] = changes->len;
}

static void follow_channel(Performer *performer, int number)
{
    Channel *channel = &performer->channels[number];
    SynthChannel now = synth_channel(performer->synth, number);
    gboolean latches = now.sostenuto && !channel->state.sostenuto;
    channel->state = now;
    for (Key *key = channel->keys; key < channel->keys + MIDI_KEYS; key++) {
        if (!key->note)
            continue;
        Note *note = note_of(performer, key);
        note->channel_gain =
            note->start == performer->tick ? now.gain : MAX(note->channel_gain, now.gain);
        key->latched = latches ? key->down : key->latched && now.sostenuto;
        end_unless_held(performer, channel, key);
    }
    double send = REVERB_OF_PRESET + REVERB_OF_CONTROLLER * now.reverb;
    change(performer, number, DN_CONTROL_PITCH, now.cents / 1200 * DN_PITCH_OCTAVE);
    change(performer, number, DN_CONTROL_LOSS, loss_from_gain(now.gain));
    change(performer, number, DN_CONTROL_PAN, now.pan * DN_PAN_SIDE);
    change(performer, number, DN_CONTROL_VIBRATO, chip_level(now.vibrato, CENTS_AT_DEPTH_1));
    change(performer, number, DN_CONTROL_REVERB, chip_level(send, REVERB_AT_LEVEL_7 / 64));
}

static void follow_channels(Performer *performer)
{
    for (int channel = 0; channel < MIDI_CHANNELS; channel++)
        follow_channel(performer, channel);
}

/* The synthesiser hears everything but the notes, and so keeps track of each channel for us. */
static void perform(Performer *performer, const MidiEvent *event)
{
    Channel *channel = &performer->channels[event->channel];
    performer->tick = tick_at(event->time);
    if (event->type == MIDI_NOTE_ON) {
        start_note(performer, event);
    } else if (event->type == MIDI_NOTE_OFF) {
        channel->keys[event->a].down = FALSE;
        end_unless_held(performer, channel, &channel->keys[event->a]);
    } else if (event->type == MIDI_SYSEX) {
        synth_send(performer->synth, event);
        follow_channels(performer);
    } else {
        if (event->type == MIDI_CONTROL && event->a == CONTROL_ALL_SOUND_OFF)
            end_notes(performer, channel);
        if (event->type == MIDI_CONTROL && event->a == CONTROL_ALL_NOTES_OFF)
            for (int key = 0; key < MIDI_KEYS; key++)
                channel->keys[key].down = FALSE;
        synth_send(performer->synth, event);
        follow_channel(performer, event->channel);
    }
}

Score *score_from_midi(const Midi *midi, Synth *synth)
{
    Score *score = g_new0(Score, 1);
    score->notes = g_array_new(FALSE, FALSE, sizeof(Note));
    score->changes = g_array_new(FALSE, FALSE, sizeof(Change));
    score->loop_start = tick_at(midi->loop_start);
    score->loop_end = MAX(tick_at(midi->loop_end), score->loop_start + 1);
    score->end = MAX(tick_at(midi->length), score->loop_end);

    g_autofree Performer *performer = g_new0(Performer, 1);
    performer->score = score;
    performer->synth = synth;
    follow_channels(performer);
    for (guint i = 0; i < midi->events->len; i++)
        perform(performer, &g_array_index(midi->events, MidiEvent, i));
    performer->tick = score->end;
    for (int channel = 0; channel < MIDI_CHANNELS; channel++)
        end_notes(performer, &performer->channels[channel]);
    return score;
}

void score_free(Score *score)
{
    g_array_unref(score->notes);
    g_array_unref(score->changes);
    g_free(score);
}
