#include "support/live.h"

#include <string.h>

Live live_start(GSubprocessLauncher *launcher, const char *const *arguments)
{
    g_subprocess_launcher_set_flags(launcher, G_SUBPROCESS_FLAGS_STDIN_PIPE |
                                                  G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                                  G_SUBPROCESS_FLAGS_STDERR_MERGE);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, NULL);
    g_assert_nonnull(process);
    return (Live){ process, g_data_input_stream_new(g_subprocess_get_stdout_pipe(process)) };
}

void live_await(const Live *live, const char *part)
{
    g_autoptr(GString) passed = g_string_new(NULL);
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(live->output, NULL, NULL, NULL);
        if (!line)
            g_error("the output ended without '%s':\n%s", part, passed->str);
        if (strstr(line, part))
            return;
        g_string_append_printf(passed, "%s\n", line);
    }
}

int live_finish(const Live *live)
{
    g_autoptr(GSubprocess) process = live->process;
    g_subprocess_wait(process, NULL, NULL);
    g_object_unref(live->output);
    return g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                               : 128 + g_subprocess_get_term_sig(process);
}
