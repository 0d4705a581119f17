#include "import/synth.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/inputs.h"

#include <fluidsynth.h>
#include <math.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#define IGNORING_LEAKS(call) (__lsan_disable(), (call), __lsan_enable())
#else
#define IGNORING_LEAKS(call) (call)
#endif

#define DEFAULT_SOUNDFONT "/usr/share/sounds/sf2/FluidR3_GM.sf2"
#define DEFAULT_NOTICE "/usr/share/doc/fluid-soundfont-gm/copyright"
#define TAIL_SECONDS 4
#define TAIL_FLOOR 0.001 /* Of the song's peak. */

enum {
    CONTROL_MODULATION = 1,
    CONTROL_VOLUME = 7,
    CONTROL_PAN = 10,
    CONTROL_EXPRESSION = 11,
    CONTROL_SUSTAIN = 64,
    CONTROL_SOSTENUTO = 66,
    CONTROL_REVERB = 91,
    CONTROL_MONO = 126,
    CONTROL_POLY = 127,
    BEND_CENTRE = 8192,
    FULL_VIBRATO_CENTS = 50,
    MAX_LAYERS = 32,
};

struct Synth {
    fluid_settings_t *settings;
    fluid_synth_t *fluid;
    const char *path; /* Of the SoundFont. */
    int font;
    guint8 pressure[MIDI_CHANNELS];
    gboolean mono[MIDI_CHANNELS];
};

static void ignore_complaint(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED,
                             const char *message G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
}

static gboolean check_soundfont(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, path, "the SoundFont is missing; install fluid-soundfont-gm");
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    gsize size = file ? g_mapped_file_get_length(file) : 0;
    const char *data = file ? g_mapped_file_get_contents(file) : NULL;
    if (size < 12 || memcmp(data, "RIFF", 4) != 0 || memcmp(data + 8, "sfbk", 4) != 0)
        return fail(error, path, "this is not a SoundFont; name an .sf2 or .sf3 file");
    if (GUINT32_SWAP_LE_BE(get_u32(data + 4)) > size - 8)
        return fail(error, path, "the SoundFont is cut short; copy it again");
    return TRUE;
}

Synth *synth_new(const char *soundfont, SynthMode mode, GError **error)
{
    soundfont = soundfont ? soundfont : DEFAULT_SOUNDFONT;
    inputs_note_file(soundfont);
    if (!check_soundfont(soundfont, error))
        return NULL;
    for (int level = 0; level < LAST_LOG_LEVEL; level++)
        fluid_set_log_function(level, NULL, NULL);
    fluid_audio_driver_register((const char *[]){ NULL });

    g_autoptr(Guard) guard = guard_begin(soundfont, "SoundFont", 10 * GUARD_BYTES_A_SECOND);
    g_autoptr(Synth) synth = g_new0(Synth, 1);
    synth->path = g_intern_string(soundfont);
    synth->settings = new_fluid_settings();
    fluid_settings_setnum(synth->settings, "synth.sample-rate", RECORDING_RATE);
    fluid_settings_setint(synth->settings, "synth.dynamic-sample-loading", TRUE);
    fluid_settings_setint(synth->settings, "synth.lock-memory", FALSE);
    fluid_settings_setint(synth->settings, "synth.reverb.active", mode == SYNTH_WITH_EFFECTS);
    fluid_settings_setint(synth->settings, "synth.chorus.active", mode == SYNTH_WITH_EFFECTS);
    fluid_settings_setint(synth->settings, "synth.device-id",
                          16); /* What Roland's messages name. */
    /* It starts libinstpatch, which loses its type tables. */
    IGNORING_LEAKS(synth->fluid = new_fluid_synth(synth->settings));
    /* FluidSynth hands what it cannot read to libinstpatch, which would complain. */
    guint handler = g_log_set_handler(NULL, G_LOG_LEVEL_CRITICAL, ignore_complaint, NULL);
    synth->font = fluid_synth_sfload(synth->fluid, soundfont, TRUE);
    g_log_remove_handler(NULL, handler);
    if (synth->font == FLUID_FAILED) {
        fail(error, soundfont, "the SoundFont is damaged; save it again");
        return NULL;
    }
    return g_steal_pointer(&synth);
}

void synth_free(Synth *synth)
{
    delete_fluid_synth(synth->fluid);
    delete_fluid_settings(synth->settings);
    g_free(synth);
}

char *synth_default_notice(GError **error)
{
    g_autofree char *licence = file_read_text(DEFAULT_NOTICE, error);
    return licence ? g_strconcat("This disc's music was made with the Fluid (R3) General MIDI "
                                 "SoundFont.\nKeep this notice with every copy.\n\n",
                                 licence, NULL)
                   : NULL;
}

void synth_send(Synth *synth, const MidiEvent *event)
{
    fluid_synth_t *fluid = synth->fluid;
    int channel = event->channel;
    switch (event->type) {
    case MIDI_NOTE_OFF:
        fluid_synth_noteoff(fluid, channel, event->a);
        break;
    case MIDI_NOTE_ON:
        fluid_synth_noteon(fluid, channel, event->a, event->b);
        break;
    case MIDI_KEY_PRESSURE:
        fluid_synth_key_pressure(fluid, channel, event->a, event->b);
        break;
    case MIDI_CONTROL:
        /* FluidSynth would obey these on the first channel only, and turn the others off. */
        if (event->a == CONTROL_MONO || event->a == CONTROL_POLY)
            synth->mono[channel] = event->a == CONTROL_MONO;
        else
            fluid_synth_cc(fluid, channel, event->a, event->b);
        break;
    case MIDI_PROGRAM:
        fluid_synth_program_change(fluid, channel, event->a);
        break;
    case MIDI_PRESSURE:
        synth->pressure[channel] = event->a;
        fluid_synth_channel_pressure(fluid, channel, event->a);
        break;
    case MIDI_BEND:
        fluid_synth_pitch_bend(fluid, channel, event->b << 7 | event->a);
        break;
    case MIDI_SYSEX:
        fluid_synth_sysex(fluid, (const char *)event->sysex, (int)event->sysex_size, NULL, NULL,
                          NULL, FALSE);
    }
}

/* 0 to 1. */
static double control(Synth *synth, int channel, int number)
{
    int value = 0;
    fluid_synth_get_cc(synth->fluid, channel, number, &value);
    return value / 127.0;
}

/* The curves are those of the SoundFont specification's default modulators. */
SynthChannel synth_channel(Synth *synth, int channel)
{
    fluid_synth_t *fluid = synth->fluid;
    int bend = BEND_CENTRE, range = 0;
    fluid_synth_get_pitch_bend(fluid, channel, &bend);
    fluid_synth_get_pitch_wheel_sens(fluid, channel, &range);
    fluid_preset_t *preset = fluid_synth_get_channel_preset(fluid, channel);
    double volume =
        control(synth, channel, CONTROL_VOLUME) * control(synth, channel, CONTROL_EXPRESSION);
    return (SynthChannel){
        .preset = { preset ? fluid_preset_get_banknum(preset) : -1,
                    preset ? fluid_preset_get_num(preset) : 0 },
        .gain = volume * volume,
        .pan = control(synth, channel, CONTROL_PAN) * 127 / 64 - 1,
        .cents = 100.0 * range * (bend - BEND_CENTRE) / BEND_CENTRE +
                 100 * fluid_synth_get_gen(fluid, channel, GEN_COARSETUNE) +
                 fluid_synth_get_gen(fluid, channel, GEN_FINETUNE),
        .vibrato = FULL_VIBRATO_CENTS *
                   (control(synth, channel, CONTROL_MODULATION) + synth->pressure[channel] / 127.0),
        .reverb = control(synth, channel, CONTROL_REVERB),
        .sustain = control(synth, channel, CONTROL_SUSTAIN) > 0.5,
        .sostenuto = control(synth, channel, CONTROL_SOSTENUTO) > 0.5,
        .mono = synth->mono[channel],
    };
}

static gsize frame_at(double seconds)
{
    return (gsize)llround(seconds * RECORDING_RATE);
}

static void render(Synth *synth, Recording *out, gsize from, gsize to)
{
    float *at = out->samples + 2 * from;
    if (to > from)
        fluid_synth_write_float(synth->fluid, (int)(to - from), at, 0, 2, at, 1, 2);
}

static void trim_tail(Recording *song, gsize keep)
{
    float floor = TAIL_FLOOR * recording_peak(song);
    while (song->frames > keep && fabsf(song->samples[2 * song->frames - 1]) <= floor &&
           fabsf(song->samples[2 * song->frames - 2]) <= floor)
        song->frames--;
    recording_dip(song, song->frames);
}

Recording *synth_render_song(Synth *synth, const Midi *midi)
{
    gsize end = frame_at(midi->length), done = 0;
    Recording *song = recording_new(end + frame_at(TAIL_SECONDS), 2, RECORDING_RATE);
    for (guint i = 0; i < midi->events->len; i++) {
        const MidiEvent *event = &g_array_index(midi->events, MidiEvent, i);
        render(synth, song, done, frame_at(event->time));
        done = frame_at(event->time);
        synth_send(synth, event);
    }
    render(synth, song, done, end);
    for (int channel = 0; channel < MIDI_CHANNELS; channel++)
        fluid_synth_cc(synth->fluid, channel, CONTROL_SUSTAIN, 0);
    fluid_synth_all_notes_off(synth->fluid, -1);
    render(synth, song, end, song->frames);
    trim_tail(song, end);
    song->from_soundfont = TRUE;
    song->loop_start = frame_at(midi->loop_start);
    song->loop_end = frame_at(midi->loop_end);
    if (song->loop_end <= song->loop_start) {
        song->loop_start = 0;
        song->loop_end = song->frames;
    }
    return song;
}

static NoteTraits read_traits(Synth *synth)
{
    NoteTraits traits = { .follows_key = TRUE };
    fluid_voice_t *voices[MAX_LAYERS + 1] = { 0 };
    fluid_synth_get_voicelist(synth->fluid, voices, MAX_LAYERS, -1);
    for (fluid_voice_t **voice = voices; *voice; voice++) {
        if (fluid_voice_gen_get(*voice, GEN_SCALETUNE) != 100 ||
            fluid_voice_gen_get(*voice, GEN_KEYNUM) >= 0)
            traits.follows_key = FALSE;
        traits.exclusive_class = (int)fluid_voice_gen_get(*voice, GEN_EXCLUSIVECLASS);
    }
    return traits;
}

Recording *synth_render_note(Synth *synth, const SynthNote *note, NoteTraits *traits)
{
    g_autoptr(Guard) guard = recording_guard(synth->path, "SoundFont", note->length);
    /* FluidSynth works in blocks: whole ones keep each note from depending on the last. */
    gsize block = fluid_synth_get_internal_bufsize(synth->fluid);
    gsize frames = round_up(frame_at(note->length), block);
    gsize held = MIN(frames, round_up(frame_at(note->held), block));
    Recording *out = recording_new(frames + block, 2, RECORDING_RATE);

    /* Else its samples would be read again each time that it is selected. */
    fluid_synth_pin_preset(synth->fluid, synth->font, note->preset.bank, note->preset.program);
    fluid_synth_program_select(synth->fluid, 0, synth->font, note->preset.bank,
                               note->preset.program);
    fluid_synth_cc(synth->fluid, 0, CONTROL_VOLUME, 127);
    fluid_synth_noteon(synth->fluid, 0, note->key, note->velocity);
    if (traits)
        *traits = read_traits(synth);
    render(synth, out, 0, held);
    fluid_synth_noteoff(synth->fluid, 0, note->key);
    render(synth, out, held, frames);
    fluid_synth_all_sounds_off(synth->fluid, -1);
    render(synth, out, frames, frames + block);
    out->frames = out->loop_end = frames;
    return out;
}
