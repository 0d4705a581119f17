#include "import/recording.h"

#include "base/error.h"
#include "base/file.h"
#include "import/module.h"
#include "import/sound_file.h"
#include "import/synth.h"

#include <math.h>

#define DIP_SECONDS 0.0015
#define RENDERED_PEAK 0.95

Recording *recording_new(gsize frames, guint channels, double rate)
{
    Recording *recording = g_new(Recording, 1);
    *recording = (Recording){
        .samples = g_new0(float, frames *channels + 1),
        .frames = frames,
        .channels = channels,
        .rate = rate,
        .loop_end = frames,
    };
    return recording;
}

void recording_free(Recording *recording)
{
    if (recording)
        g_free(recording->samples);
    g_free(recording);
}

float recording_peak(const Recording *recording)
{
    float peak = 0;
    for (gsize i = 0; i < recording->frames * recording->channels; i++)
        peak = MAX(peak, fabsf(recording->samples[i]));
    return peak;
}

void recording_scale(Recording *recording, double gain)
{
    for (gsize i = 0; i < recording->frames * recording->channels; i++)
        recording->samples[i] *= (float)gain;
}

void recording_dip(Recording *recording, gsize frame)
{
    gsize reach = MAX(1, MIN((gsize)(DIP_SECONDS * recording->rate), recording->frames / 8));
    for (gsize i = frame - MIN(frame, reach); i < MIN(frame + reach, recording->frames); i++)
        for (guint channel = 0; channel < recording->channels; channel++)
            recording->samples[i * recording->channels + channel] *=
                (float)(i > frame ? i - frame : frame - i) / (float)reach;
}

gboolean recording_check_length(const char *path, double seconds, double max_seconds,
                                GError **error)
{
    return seconds <= max_seconds ||
           fail(error, path,
                "it lasts %.0f s, and the limit for this kind of asset is %.0f s; "
                "shorten it",
                seconds, max_seconds);
}

Guard *recording_guard(const char *path, const char *noun, double seconds)
{
    return guard_begin(path, noun, (guint64)(seconds * GUARD_BYTES_A_SECOND));
}

static Recording *render_midi(GBytes *file, const char *path, const char *soundfont,
                              double max_seconds, GError **error)
{
    g_autoptr(Midi) midi = midi_parse(file, path, max_seconds, error);
    g_autoptr(Synth) synth = midi ? synth_new(soundfont, SYNTH_WITH_EFFECTS, error) : NULL;
    if (!synth)
        return NULL;
    g_autoptr(Guard) guard = recording_guard(path, "song or its SoundFont", midi->length);
    return synth_render_song(synth, midi);
}

/* A rendering has no level of its own, and its loop is seamless only in the notes. */
static void finish_rendering(Recording *recording)
{
    recording_scale(recording, RENDERED_PEAK / MAX(recording_peak(recording), 1e-3));
    recording_dip(recording, recording->loop_start);
    recording_dip(recording, recording->loop_end);
}

Recording *recording_import(const char *path, const char *soundfont, double max_seconds,
                            GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    if (!file)
        return NULL;
    gboolean is_midi = midi_recognise(file);
    gboolean is_module = !is_midi && !sound_file_seconds(path) && module_recognise(file);
    g_autoptr(Recording) recording = is_midi
                                         ? render_midi(file, path, soundfont, max_seconds, error)
                                     : is_module ? module_render(file, path, max_seconds, error)
                                                 : sound_file_read(file, path, max_seconds, error);
    if (!recording)
        return NULL;
    if (!recording->frames) {
        fail(error, path, "it holds no sound; export it again");
        return NULL;
    }
    if (is_midi || is_module)
        finish_rendering(recording);
    return g_steal_pointer(&recording);
}
