#include "import/module.h"

#include "base/error.h"

#include <libopenmpt/libopenmpt.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(openmpt_module, openmpt_module_destroy)

gboolean module_recognise(GBytes *file)
{
    gsize size;
    const void *data = g_bytes_get_data(file, &size);
    return openmpt_probe_file_header(OPENMPT_PROBE_FILE_HEADER_FLAGS_DEFAULT, data, size, size,
                                     openmpt_log_func_silent, NULL, openmpt_error_func_ignore, NULL,
                                     NULL, NULL) == OPENMPT_PROBE_FILE_HEADER_RESULT_SUCCESS;
}

/* The time of the row that a module jumps back to, once it has been played through. */
static double find_restart(openmpt_module *module)
{
    float unused[RECORDING_RATE / 100];
    openmpt_module_read_float_mono(module, RECORDING_RATE, G_N_ELEMENTS(unused), unused);
    return openmpt_module_set_position_order_row(module, openmpt_module_get_current_order(module),
                                                 openmpt_module_get_current_row(module));
}

Recording *module_render(GBytes *file, const char *path, double max_seconds, GError **error)
{
    /* "continue" stops reading at the end of the song, without the fade that would spoil a loop. */
    static const openmpt_module_initial_ctl controls[] = { { "play.at_end", "continue" }, { 0 } };
    g_autoptr(Guard) reading = guard_begin(path, "module", g_bytes_get_size(file));
    g_autoptr(openmpt_module) module = openmpt_module_create_from_memory2(
        g_bytes_get_data(file, NULL), g_bytes_get_size(file), openmpt_log_func_silent, NULL,
        openmpt_error_func_ignore, NULL, NULL, NULL, controls);
    if (!module) {
        fail(error, path, "the module is damaged; save it again from the tracker");
        return NULL;
    }
    double seconds = openmpt_module_get_duration_seconds(module);
    if (!recording_check_length(path, seconds, max_seconds, error))
        return NULL;

    g_autoptr(Guard) playing = recording_guard(path, "module", seconds);
    /* The length is an estimate. */
    gsize room = (gsize)((seconds * 1.02 + 1) * RECORDING_RATE);
    Recording *song = recording_new(room, 2, RECORDING_RATE);
    song->frames = song->loop_end =
        openmpt_module_read_interleaved_float_stereo(module, RECORDING_RATE, room, song->samples);
    gsize restart = (gsize)(find_restart(module) * RECORDING_RATE);
    song->loop_start = restart < song->frames ? restart : 0;
    return song;
}
