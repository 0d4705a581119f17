#include "compile/audio/source.h"

#include "import/synth.h"

#include <math.h>

#define SHORTEST_LOOP 0.001 /* Seconds. */

const OptionSpec source_options[] = {
    { "soundfont", OPTION_FILE, .preset = NULL },
    { "loop-start", OPTION_NUMBER, .max = 86400 },
    { "loop-end", OPTION_NUMBER, .max = 86400 },
    { 0 },
};

static gboolean add_notice(AssetBuild *build, GError **error)
{
    if (option_given(asset_options(build), "soundfont"))
        return TRUE;
    g_autofree char *notice = synth_default_notice(error);
    if (notice)
        asset_add_notice(build, "SOUNDFONT-LICENCE.txt", notice);
    return notice != NULL;
}

static gboolean loop_is_given(const Options *options)
{
    return option_given(options, "loop-start") || option_given(options, "loop-end");
}

/* Replaces the file's loop points with those of the options. All in seconds. */
static gboolean read_loop(const Options *options, double length, double *start, double *end,
                          GError **error)
{
    if (option_given(options, "loop-start"))
        *start = option_number(options, "loop-start");
    if (option_given(options, "loop-end"))
        *end = option_number(options, "loop-end");
    if (*end > length + 0.01)
        return option_fail(options, "loop-end", error, "the loop ends after the file's %.3f s",
                           length);
    *end = MIN(*end, length);
    if (*end - *start < SHORTEST_LOOP)
        return option_fail(options, option_given(options, "loop-start") ? "loop-start" : "loop-end",
                           error, "the loop must start before its end, at %.3f s", *end);
    return TRUE;
}

static gboolean apply_loop(const Options *options, Recording *recording, GError **error)
{
    double rate = recording->rate;
    double start = (double)recording->loop_start / rate, end = (double)recording->loop_end / rate;
    if (!read_loop(options, (double)recording->frames / rate, &start, &end, error))
        return FALSE;
    recording->has_loop = TRUE;
    recording->loop_start = (gsize)llround(start * rate);
    recording->loop_end = recording->frames = (gsize)llround(end * rate);
    return TRUE;
}

Recording *source_recording(AssetBuild *build, double max_seconds, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Recording) recording =
        recording_import(asset_path(build), option_text(options, "soundfont"), max_seconds, error);
    if (!recording || (recording->from_soundfont && !add_notice(build, error)) ||
        (loop_is_given(options) && !apply_loop(options, recording, error)))
        return NULL;
    return g_steal_pointer(&recording);
}

Midi *source_midi(AssetBuild *build, GBytes *file, double max_seconds, GError **error)
{
    const Options *options = asset_options(build);
    g_autoptr(Midi) midi = midi_parse(file, asset_path(build), max_seconds, error);
    if (!midi || !add_notice(build, error) ||
        (loop_is_given(options) &&
         !read_loop(options, midi->length, &midi->loop_start, &midi->loop_end, error)))
        return NULL;
    return g_steal_pointer(&midi);
}
