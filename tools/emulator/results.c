/* What a run leaves, and its files. */
#include <sndfile.h>

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "emulator/session.h"

static void shot_clear(gpointer shot)
{
    g_free(((Shot *)shot)->path);
    g_clear_object(&((Shot *)shot)->picture);
    g_bytes_unref(((Shot *)shot)->state);
}

Run *run_new(void)
{
    Run *run = g_new0(Run, 1);
    run->log = g_string_new(NULL);
    run->input = g_string_new(NULL);
    run->frames = g_array_new(FALSE, FALSE, sizeof(RunFrame));
    run->sound = g_array_new(FALSE, FALSE, sizeof(gint16));
    run->shots = g_array_new(FALSE, FALSE, sizeof(Shot));
    g_array_set_clear_func(run->shots, shot_clear);
    return run;
}

void run_free(Run *run)
{
    g_string_free(run->log, TRUE);
    g_string_free(run->input, TRUE);
    g_array_unref(run->frames);
    g_array_unref(run->sound);
    g_array_unref(run->shots);
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++)
        g_free(run->counter_names[i]);
    g_clear_pointer(&run->state, state_free);
    g_free(run->crash);
    g_free(run->stall);
    g_free(run->outdated);
    g_free(run->profile);
    g_free(run);
}

int run_counter(const Run *run, const char *name)
{
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++)
        if (g_strcmp0(run->counter_names[i], name) == 0)
            return i;
    return -1;
}

static void append_row(GString *text, const Run *run, guint index)
{
    const RunFrame *frame = run_frame(run, index);
    const DnMailboxFrame *stats = &frame->stats;
    g_string_append_printf(text, "%u,%u,%u,%u,%u,%u,", index, stats->fields, stats->quads,
                           stats->master_cycles, stats->slave_cycles, stats->vdp1_cycles);
    if (frame->vdp1_console > 0)
        g_string_append_printf(text, "%u", frame->vdp1_console);
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++)
        if (run->counter_names[i])
            g_string_append_printf(text, ",%d", stats->counters[i]);
    g_string_append_c(text, '\n');
}

static gboolean write_cartridge_stats(const Run *run, const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new("frame,fields,sprites,cycles\n");
    for (guint i = 0; i < run->frames->len; i++) {
        const DnMailboxFrame *stats = &run_frame(run, i)->stats;
        g_string_append_printf(text, "%u,%u,%u,%u\n", i, stats->fields, stats->quads,
                               stats->master_cycles);
    }
    return file_write(path, text->str, text->len, error);
}

gboolean run_write_stats(const Run *run, const char *path, GError **error)
{
    if (run->console != CONSOLE_SATURN)
        return write_cartridge_stats(run, path, error);
    g_autoptr(GString) text = g_string_new("frame,fields,quads,master_cycles,slave_cycles,"
                                           "vdp1_cycles,vdp1_console_estimate");
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++) {
        g_autofree char *name = g_strdup(run->counter_names[i]);
        if (name)
            g_string_append_printf(text, ",%s",
                                   g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'));
    }
    g_string_append_c(text, '\n');
    for (guint i = 0; i < run->frames->len; i++)
        append_row(text, run, i);
    return file_write(path, text->str, text->len, error);
}

gboolean run_write_sound(const Run *run, const char *path, GError **error)
{
    g_autoptr(Draft) file = draft_new(path, error);
    SF_INFO format = { .samplerate = CAPTURE_SAMPLE_RATE,
                       .channels = 2,
                       .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
    SNDFILE *sound = file ? sf_open(draft_temporary_path(file), SFM_WRITE, &format) : NULL;
    if (!sound)
        return file && fail(error, path, "cannot be written: %s", sf_strerror(NULL));
    sf_count_t written =
        sf_write_short(sound, (short *)(gpointer)run->sound->data, run->sound->len);
    if (sf_close(sound) != 0 || written != run->sound->len)
        return fail(error, path, "cannot be written; is the disk full?");
    return draft_commit(file, error);
}

gboolean shot_write(const Shot *shot, const char *path, GError **error)
{
    g_autofree char *png = NULL;
    gsize size;
    return gdk_pixbuf_save_to_buffer(shot->picture, &png, &size, "png", error, NULL) &&
           file_write(path, png, size, error);
}
