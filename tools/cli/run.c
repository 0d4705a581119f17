#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/run_cartridge.h"
#include "cli/watch.h"
#include "disc/boot_code.h"
#include "disc/image.h"
#include "emulator/cartridge.h"
#include "emulator/run.h"
#include "emulator/settings.h"
#include "format/disc.h"

enum {
    EXIT_CRASH = 70,
    EXIT_SIGNAL = 128,
    FIELDS_WITHOUT_DISPLAY = 300,
    UNSET = G_MININT,
};

/* Like the request, these last until exit. */
static BuildRequest request;
static RunDesc desc;
static struct {
    gboolean headless, debugger, watch;
    int fields, players;
    char *input, *shot, *record, *record_input, *stats, *rom, *stereo, *for_watcher;
} options = { .fields = UNSET, .players = UNSET };

#define FLAG(name, variable, help)                                                                 \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, &(variable), help, NULL                                     \
    }
#define COUNT(name, variable, help)                                                                \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_INT, &(variable), help, "N"                                       \
    }
#define PATH(name, variable, form, help)                                                           \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, &(variable), help, form                                 \
    }

static const GOptionEntry entries[] = {
    FLAG("pal", desc.pal, "Use a European console, at 50 Hz"),
    FLAG("watch", options.watch, "Show each saved change in the running game"),
    { WATCH_CHILD_OPTION, 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &options.for_watcher,
      NULL, NULL },
    PATH("bios", desc.bios, "FILE", "Use this BIOS instead of Dione's boot ROM"),
    FLAG("headless", options.headless, "Run without a window, at full speed and repeatably"),
    COUNT("fields", options.fields, "Stop N fields after the game's first frame"),
    FLAG("from-start", desc.from_start, "Count fields from the program's start instead"),
    PATH("input", options.input, "SCRIPT", "Play an input script"),
    PATH("shot", options.shot, "OUT.png", "Save the last picture"),
    PATH("record", options.record, "OUT.mov", "Save a movie with sound; a .wav gets only sound"),
    PATH("record-input", options.record_input, "SCRIPT", "Save what the players do as a script"),
    PATH("stats", options.stats, "OUT.csv", "Save a row of statistics for each frame"),
    FLAG("profile", desc.profile, "Print cycles by function, and save a timeline"),
    PATH("trace", desc.trace, "OUT.json", "Profile, and save the timeline here"),
    FLAG("debugger", options.debugger, "Pause at the first frame and take commands"),
    COUNT("players", options.players, "Plug in N pads, with multitaps above 2 (default: 2)"),
    FLAG("3d-pad", desc.analogue_pads, "Use 3D pads"),
    PATH("saves", desc.saves, "FILE", "Keep the console's backup memory in this file"),
    PATH("rom", options.rom, "sms|sms-3d|gg", "Play this one of a cartridge game's ROMs"),
    PATH("stereo", options.stereo, "pair|anaglyph", "Put both eyes of the 3D glasses in each shot"),
    { 0 },
};

static gboolean check_ending(const char *path, const char *extensions, const char *advice,
                             GError **error)
{
    return !path || path_has_extension(path, extensions) || fail(error, path, "%s", advice);
}

static gboolean check_options(GError **error)
{
    if (options.fields != UNSET && options.fields < 1)
        return fail(error, "dione", "--fields must be at least 1");
    if (options.players != UNSET && (options.players < 1 || options.players > PADS_MAX))
        return fail(error, "dione", "--players must be from 1 to %d", PADS_MAX);
    return check_ending(options.shot, "png", "a shot is a PNG; end its name in .png", error) &&
           check_ending(options.record, "mov wav",
                        "a recording is a .mov, or a .wav for the sound alone", error);
}

static gboolean read_script(Script **script, GError **error)
{
    *script = script_new(options.input ? options.input : "debugger");
    if (!options.input)
        return TRUE;
    g_autofree char *text = file_read_text(options.input, error);
    if (!text || !script_add_text(*script, text, error))
        return FALSE;
    for (guint i = 0; i < (*script)->actions->len; i++) {
        Action *action = &g_array_index((*script)->actions, Action, i);
        if (action->kind == ACTION_SHOT && !action->text)
            action->text = g_strdup_printf("shot-%u.png", action->field);
    }
    return TRUE;
}

/* A disc or a ROM that is already made is taken as it is. */
static BuildResult *get_disc(GError **error)
{
    if (request.source && console_of_file(request.source) != CONSOLE_SATURN &&
        !g_file_test(request.source, G_FILE_TEST_IS_DIR))
        return run_take_rom(request.source);
    if (request.source && path_has_extension(request.source, "cue")) {
        BuildResult *disc = g_new0(BuildResult, 1);
        disc->cue = g_strdup(request.source);
        g_autofree char *stem = path_stem(request.source);
        g_autofree char *elf = g_strconcat("dev/", stem, ".elf", NULL);
        g_autofree char *folder = g_path_get_dirname(request.source);
        disc->elf = g_build_filename(folder, elf, NULL);
        if (!g_file_test(disc->elf, G_FILE_TEST_EXISTS))
            g_clear_pointer(&disc->elf, g_free);
        disc->inputs = g_ptr_array_new();
        return disc;
    }
    BuildResult *game = build_game(&request, error);
    if (game)
        g_printerr("%s", game->report);
    return game;
}

/* Beside the ELF, which is out of the way of the disc. */
static char *default_output(const BuildResult *game, const char *name)
{
    const char *neighbour = game->elf ? game->elf : desc.rom;
    g_autofree char *folder = neighbour ? g_path_get_dirname(neighbour) : g_get_current_dir();
    return g_build_filename(folder, name, NULL);
}

static void print_crash(const char *text)
{
    g_printerr("%s", text);
}

static void choose_display(const BuildResult *game)
{
    const char *x11 = g_getenv("DISPLAY"), *wayland = g_getenv("WAYLAND_DISPLAY");
    desc.window = !options.headless && ((x11 && *x11) || (wayland && *wayland));
    if (desc.window) {
        g_printerr("%s", settings_describe_keys(console_of_file(desc.rom ? desc.rom : desc.cue)));
    } else if (!options.headless && !options.debugger) {
        desc.fields = desc.fields ? desc.fields : FIELDS_WITHOUT_DISPLAY;
        options.shot = options.shot ? options.shot : default_output(game, "screenshot.png");
        g_printerr("There is no display, so the game runs headless for %u fields.\n", desc.fields);
    }
}

/* Each title has a memory of its own. Mednafen writes the whole file, so two runs must not share
 * one; the lock lasts until exit. */
static gboolean choose_saves(const DnDiscHeader *header, GError **error)
{
    g_autofree char *title = g_strndup(header->title, sizeof header->title);
    g_strcanon(g_strstrip(title), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "dione", "saves", NULL);
    g_autofree char *lock = g_strdup_printf("%s/%s.lock", folder, title);
    desc.saves = g_strdup_printf("%s/%s.bkr", folder, title);
    if (!folder_make(folder, error))
        return FALSE;
    int descriptor = open(lock, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return fail(error, lock, "cannot be written: %s", g_strerror(errno));
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 ||
           fail(error, desc.saves, "is in use by another window; close that, or give --saves FILE");
}

static gboolean suit_disc(GError **error)
{
    struct {
        DnDiscHeader header;
        guint8 boot_code[DN_DISC_BOOT_CODE_SIZE];
    } start = { 0 };
    g_autoptr(DiscImage) image = disc_image_open(desc.cue, error);
    if (!image)
        return FALSE;
    disc_image_read(image, 0, &start, sizeof start);
    if (desc.bios && !boot_code_matches(start.boot_code, BOOT_CODE_SHA256))
        g_printerr("note: a retail BIOS will refuse this disc; see `dione boot-code --help`\n");
    return !desc.window || desc.saves || choose_saves(&start.header, error);
}

static void describe_run(const BuildResult *game, Script *script)
{
    desc.cue = game->cue;
    desc.elf = game->elf;
    desc.script = script;
    desc.fields = MAX(options.fields, 0);
    desc.players = MAX(options.players, 0);
    desc.output = stdout;
    desc.on_crash = print_crash;
    choose_display(game);
    if (options.debugger) {
        setvbuf(stdin, NULL, _IONBF, 0); /* So that polling sees what has been typed. */
        desc.debugger = stdin;
    }
    desc.shot = options.shot != NULL;
    desc.estimate = options.stats != NULL;
    desc.sound = options.record && path_has_extension(options.record, "wav");
    desc.movie = desc.sound ? NULL : options.record;
    desc.profile |= desc.trace != NULL;
    if (desc.profile && !desc.trace)
        desc.trace = default_output(game, "trace.json");
}

static gboolean write_shot(const Run *run, GError **error)
{
    const Shot *last =
        run->shots->len ? &g_array_index(run->shots, Shot, run->shots->len - 1) : NULL;
    if (!last || last->path)
        return fail(error, options.shot,
                    "the window was closed before the shot could be taken; add --fields");
    if (!shot_write(last, options.shot, error))
        return FALSE;
    if (!options.headless)
        g_printerr("Screenshot: %s\n", options.shot);
    return TRUE;
}

static gboolean write_results(const Run *run, GError **error)
{
    if (run->profile)
        g_print("%s\nTimeline, for Perfetto: %s\n", run->profile, desc.trace);
    return (!options.record_input ||
            file_write(options.record_input, run->input->str, run->input->len, error)) &&
           (!options.stats || run_write_stats(run, options.stats, error)) &&
           (!desc.sound || run_write_sound(run, options.record, error)) &&
           (!options.shot || write_shot(run, error));
}

static void explain_omissions(const Run *run)
{
    if (run->load_fields >= RUN_LOAD_PATIENCE || run->boot_fields >= RUN_BOOT_PATIENCE)
        g_printerr("note: no frame appeared in %u fields, so counting started without one; for a "
                   "program with no frame loop, use --from-start\n",
                   run->boot_fields + run->load_fields);
    if (run->stall)
        g_printerr("note: the game was not showing frames when the run ended\n%s", run->stall);
    for (guint i = 0; i < desc.script->actions->len; i++) {
        const Action *action = &g_array_index(desc.script->actions, Action, i);
        if (action->field > run->fields && action->kind >= ACTION_SHOT) {
            g_printerr("%s:%u: note: the run ended at field %u, before this line\n",
                       desc.script->name, action->line, run->fields);
            return;
        }
    }
}

static int exit_status(const Run *run)
{
    if (run->end == RUN_CRASHED)
        return EXIT_CRASH;
    if (run_interrupted)
        return EXIT_SIGNAL + run_interrupted;
    /* Only a byte gets through, and a failure must stay one. */
    return run->exit_status != 0 && run->exit_status % 256 == 0 ? EXIT_FAILURE : run->exit_status;
}

static int build_for_watcher(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BuildResult) game = build_game(&request, &error);
    return game && watcher_report(game, options.for_watcher, &error) ? EXIT_SUCCESS
                                                                     : command_fail(error);
}

static void print_reload(const char *names)
{
    g_printerr("Reloaded: %s\n", names);
}

/* Starts the game afresh for as long as changes to its files call for it. */
static Run *run_watched(char *const *arguments, const BuildResult *game, gint64 built_at,
                        GError **error)
{
    if (game->inputs->len == 0) {
        fail(error, request.source,
             "--watch needs the game's folder or an asset file, not what was built from it");
        return NULL;
    }
    g_autoptr(Watcher) watcher = watcher_new(arguments, game, built_at, error);
    desc.poll_edition = watcher_poll;
    desc.watcher = watcher;
    desc.on_reload = print_reload;
    while (watcher) {
        desc.edition = watcher_edition(watcher);
        Run *run = run_disc(&desc, error);
        if (!run || !run->outdated || run_interrupted)
            return run;
        g_printerr("Restarting the game, as %s.\n", run->outdated);
        run_free(run);
    }
    return NULL;
}

int command_run(int argc, char **argv)
{
    g_auto(GStrv) arguments = g_strdupv(argv);
    gint64 began = g_get_real_time();
    g_autoptr(GError) error = NULL;
    g_autoptr(Script) script = NULL;
    if (!command_parse(argc, argv, entries, 0, &request, &error) || !check_options(&error))
        return command_fail(error);
    if (options.for_watcher)
        return build_for_watcher();
    if (!read_script(&script, &error))
        return command_fail(error);
    g_autoptr(BuildResult) game = get_disc(&error);
    if (!game || !run_choose_rom(game, options.rom, options.stereo, &desc, &error))
        return command_fail(error);
    describe_run(game, script);
    if (!desc.rom && !suit_disc(&error))
        return command_fail(error);
    run_catch_signals();
    g_autoptr(Run) run =
        options.watch ? run_watched(arguments, game, began, &error) : run_disc(&desc, &error);
    if (!run || !write_results(run, &error))
        return command_fail(error);
    explain_omissions(run);
    return exit_status(run);
}
