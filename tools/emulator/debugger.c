/* The prompt of `dione run --debugger`. */
#include <string.h>

#include "emulator/session.h"

#define RUNNING_FREE G_MAXUINT

static const char help[] =
    "step [N]     run until N more frames have appeared; an empty line steps once\n"
    "go           run on; Enter pauses\n"
    "print NAME   show a global or static variable, such as enemies[2].position.x\n"
    "watch NAME   show it now, and whenever it changes\n"
    "list [FILE]  show VDP1's command list\n"
    "shot FILE    save the picture\n"
    "quit\n"
    "Input scripts' commands work too, such as: hold up\n";

static gboolean has_input(FILE *input)
{
    return g_poll(&(GPollFD){ .fd = fileno(input), .events = G_IO_IN }, 1, 0) > 0;
}

static char *read_line(FILE *input)
{
    char *line = NULL;
    if (getline(&line, &(size_t){ 0 }, input) >= 0)
        return g_strstrip(line);
    free(line);
    return NULL;
}

static gboolean step(Session *session, const char *count_text)
{
    guint64 count = 1;
    if (*count_text && !g_ascii_string_to_unsigned(count_text, 10, 1, G_MAXINT32, &count, NULL)) {
        g_printerr("'step' takes a number of frames\n");
        return FALSE;
    }
    session->pause_at_frame = session->run->frames->len + count;
    return TRUE;
}

/* A mistake at the prompt must not end the run. */
static void obey_script_command(Session *session, const char *line)
{
    g_autoptr(GError) error = NULL;
    if (!script_add_command(session->script, session->run->fields, line, &error) ||
        !session_do_due_actions(session, &error) || !session_develop_shots(session, &error))
        g_printerr("%s\n", error->message);
    session->over |= !session->machine || !session->machine->memory;
}

/* Returns whether the game goes on. */
static gboolean obey(Session *session, char *line)
{
    if (!line || g_str_equal(line, "quit")) {
        session->over = TRUE;
    } else if (g_str_equal(line, "go")) {
        session->pause_at_frame = RUNNING_FREE;
        return TRUE;
    } else if (!*line || g_str_equal(line, "step") || g_str_has_prefix(line, "step ")) {
        return step(session, *line ? g_strchug(line + strlen("step")) : line);
    } else if (g_ascii_strcasecmp(line, "shot") == 0) {
        g_printerr("'shot' takes the name of a file\n");
    } else if (g_str_equal(line, "help")) {
        g_printerr("%s", help);
    } else {
        obey_script_command(session, line);
    }
    return session->over;
}

void session_debug(Session *session)
{
    FILE *input = session->desc->debugger;
    const Run *run = session->run;
    gboolean is_terminal = isatty(fileno(input));
    if (is_terminal && has_input(input)) {
        g_free(read_line(input));
        session->pause_at_frame = 0;
    }
    if (run->end == RUN_CRASHED || run->frames->len >= session->pause_at_frame) {
        for (gboolean goes_on = FALSE; !goes_on && !run_interrupted;) {
            if (is_terminal)
                g_printerr("(frame %u, field %u) ", MAX(run->frames->len, 1) - 1, run->fields);
            g_autofree char *line = read_line(input);
            goes_on = obey(session, line);
        }
        session->over |= run->end == RUN_CRASHED;
    }
}
