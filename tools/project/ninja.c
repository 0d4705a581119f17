#include "project/ninja.h"

#include <gio/gio.h>

#include "base/error.h"
#include "base/progress.h"

#define STATUS_PREFIX "ninja: step of "

void ninja_put_path(GString *out, const char *path)
{
    g_string_append_c(out, ' ');
    for (const char *c = path; *c; c++) {
        if (*c == '|')
            g_string_append(out, "${pipe}");
        else
            g_string_append_printf(out, strchr("$ :", *c) ? "$%c" : "%c", *c);
    }
}

void ninja_put_word(GString *out, const char *word)
{
    gboolean plain =
        *word && !word[strspn(word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_=/.,+")];
    g_autofree char *quoted = plain ? g_strdup(word) : g_shell_quote(word);
    g_autoptr(GString) escaped = g_string_new(quoted);
    g_string_replace(escaped, "$", "$$", 0);
    g_string_append_printf(out, " %s", escaped->str);
}

/* Passes on the compiler's messages, without Ninja's own or the long command that failed. */
static void relay(GInputStream *stream)
{
    g_autoptr(GDataInputStream) lines = g_data_input_stream_new(stream);
    gboolean is_command = FALSE, begun = FALSE;
    for (char *line; (line = g_data_input_stream_read_line(lines, NULL, NULL, NULL));
         g_free(line)) {
        gboolean was_command = is_command;
        is_command = g_regex_match_simple("^(\033\\[31m)?FAILED: ", line, G_REGEX_RAW, 0);
        if (g_str_has_prefix(line, STATUS_PREFIX)) {
            if (!begun)
                progress_begin("compiling C",
                               g_ascii_strtoull(line + strlen(STATUS_PREFIX), NULL, 10));
            begun = TRUE;
            progress_advance(1);
        } else if (!was_command && !is_command &&
                   (!g_str_has_prefix(line, "ninja: ") || g_str_has_prefix(line, "ninja: error"))) {
            progress_end();
            g_printerr("%s\n", line);
        }
    }
    progress_end();
}

gboolean ninja_run(const char *folder, gboolean *built, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "NINJA_STATUS", STATUS_PREFIX "%t ", TRUE);
    g_subprocess_launcher_setenv(launcher, "CLICOLOR_FORCE", progress_has_terminal() ? "1" : "0",
                                 TRUE);
    /* __DATE__ and __TIME__ must not make two builds differ. */
    g_subprocess_launcher_setenv(launcher, "SOURCE_DATE_EPOCH", "0", FALSE);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GSubprocess) ninja = g_subprocess_launcher_spawn(launcher, &cause, "ninja", NULL);
    if (!ninja)
        return fail(error, "dione", "%s; install the package ninja-build", cause->message);
    relay(g_subprocess_get_stdout_pipe(ninja));
    *built = g_subprocess_wait_check(ninja, NULL, NULL);
    return TRUE;
}
