#include "emulator/process.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/error.h"
#include "base/file.h"

#define MOVIE "capture.mov"
#define CARTRIDGE "Dione.ss" /* Also the title of the window. */
#define ROM "Dione.rom"
#define OUTPUT "output.txt"

enum { STOP_PATIENCE_MS = 20000, STOP_POLL_MS = 2, OUTPUT_LINES_SHOWN = 3 };

static char *home_path(const Process *process, const char *name)
{
    return g_build_filename(process->home, name, NULL);
}

static gboolean add_file(const Process *process, const char *name, const char *data, gssize size,
                         GError **error)
{
    g_autofree char *path = home_path(process, name);
    return g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static gboolean add_link(const Process *process, const char *name, const char *target,
                         GError **error)
{
    g_autofree char *path = home_path(process, name);
    g_autofree char *absolute = g_canonicalize_filename(target, NULL);
    return symlink(absolute, path) == 0 || fail(error, path, "%s", g_strerror(errno));
}

static gboolean furnish_home(const Process *process, const Settings *settings, GError **error)
{
    /* Set, to 1 January 1997: a retail BIOS would otherwise stop to ask for the time. */
    static const char clock[12] = "\x01\x19\x97\x31\x01";
    g_autofree char *configuration = settings_file(settings);
    if (!add_file(process, "mednafen.cfg", configuration, -1, error))
        return FALSE;
    if (settings->rom)
        return add_link(process, ROM, settings->rom, error);
    return add_file(process, CARTRIDGE, "no program here\n", -1, error) &&
           add_file(process, "console.smpc", clock, sizeof clock, error) &&
           add_link(process, "bios.rom", settings->bios, error) &&
           (!settings->saves || add_link(process, "console.bkr", settings->saves, error));
}

/* Debian keeps Mednafen in its games folder, which is not on every PATH. */
static char *find_mednafen(void)
{
    char *path = g_find_program_in_path("mednafen");
    return path ? path : g_find_program_in_path("/usr/games/mednafen");
}

/* Mednafen emulates the instruction cache only for cartridges, so a Saturn gets an empty one, with
 * the disc attached. */
static GStrv make_arguments(const char *program, const Settings *settings, guint16 port)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *port_text = g_strdup_printf("%u", port);
    g_strv_builder_add_many(builder, program, "-connect", "-netplay.host", "127.0.0.1",
                            "-netplay.port", port_text, "-force_module", settings_module(settings),
                            NULL);
    if (!settings->rom) {
        g_autofree char *cue = g_canonicalize_filename(settings->cue, NULL);
        g_strv_builder_add_many(builder, "-ss.dbg_exe_cem", "full", "-ss.dbg_exe_cdpath", cue,
                                NULL);
    }
    if (settings->capture)
        g_strv_builder_add_many(builder, "-qtrecord", MOVIE, NULL);
    g_strv_builder_add(builder, settings->rom ? ROM : CARTRIDGE);
    return g_strv_builder_end(builder);
}

static GStrv make_environment(const Process *process, const Settings *settings)
{
    GStrv environment = g_environ_setenv(g_get_environ(), "MEDNAFEN_HOME", process->home, TRUE);
    environment = g_environ_setenv(environment, "MEDNAFEN_NOPOPUPS", "1", TRUE);
    if (!settings->window)
        environment = g_environ_setenv(environment, "SDL_VIDEODRIVER", "dummy", TRUE);
    return environment;
}

static void tie_to_parent(gpointer parent)
{
    setpgid(0, 0); /* Ctrl+C is ours to handle. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(parent))
        _exit(1);
}

static gboolean spawn(Process *process, const Settings *settings, guint16 port, GError **error)
{
    g_autofree char *program = find_mednafen();
    if (!program)
        return fail(error, "mednafen", "is not installed; install the package 'mednafen'");
    g_auto(GStrv) arguments = make_arguments(program, settings, port);
    g_auto(GStrv) environment = make_environment(process, settings);
    g_autofree char *output_path = home_path(process, OUTPUT);
    int output = g_open(output_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    gboolean spawned = g_spawn_async_with_fds(
        process->home, arguments, environment, G_SPAWN_DO_NOT_REAP_CHILD, tie_to_parent,
        GINT_TO_POINTER(getpid()), &process->id, -1, output, output, error);
    close(output);
    return spawned;
}

Process *process_start(const Settings *settings, guint16 port, GError **error)
{
    g_autofree char *home = g_dir_make_tmp("dione-run-XXXXXX", error);
    if (!home)
        return NULL;
    Process *process = g_new0(Process, 1);
    process->home = g_canonicalize_filename(home, NULL);
    if (!furnish_home(process, settings, error) || !spawn(process, settings, port, error))
        g_clear_pointer(&process, process_free);
    return process;
}

gboolean process_is_running(Process *process)
{
    if (process->id && waitpid(process->id, &process->status, WNOHANG) != 0)
        process->id = 0;
    return process->id != 0;
}

void process_stop(Process *process, gboolean at_once)
{
    if (!at_once && process_is_running(process)) {
        kill(process->id, SIGTERM);
        for (int ms = 0; ms < STOP_PATIENCE_MS && process_is_running(process); ms += STOP_POLL_MS)
            g_usleep(STOP_POLL_MS * G_TIME_SPAN_MILLISECOND);
    }
    if (process_is_running(process)) {
        kill(process->id, SIGKILL);
        waitpid(process->id, &process->status, 0);
        process->id = 0;
    }
}

gboolean process_fail(Process *process, GError **error)
{
    process_stop(process, FALSE);
    g_autofree char *path = home_path(process, OUTPUT);
    g_autofree char *output = NULL;
    if (!g_file_get_contents(path, &output, NULL, error))
        return FALSE;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(output), "\n", -1);
    guint count = g_strv_length(lines);
    g_autofree char *last = g_strjoinv("\n", lines + count - MIN(count, OUTPUT_LINES_SHOWN));
    return fail(error, "mednafen", "stopped unexpectedly (%s); its last words were:\n%s",
                WIFSIGNALED(process->status) ? g_strsignal(WTERMSIG(process->status)) : "it exited",
                last);
}

char *process_movie_path(const Process *process)
{
    return home_path(process, MOVIE);
}

void process_free(Process *process)
{
    process_stop(process, TRUE);
    folder_remove(process->home);
    g_free(process->home);
    g_free(process);
}
