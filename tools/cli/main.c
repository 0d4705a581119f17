/* The `dione` command: picks a command, and parses the options that commands share. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/path.h"
#include "base/progress.h"
#include "cli/commands.h"
#include "compile/kinds.h"

typedef struct Command {
    const char *name;
    CommandMain *run;
    const char *arguments, *summary;
} Command;

#define COMMAND_ROW(name, function, arguments, summary) { name, function, arguments, summary },
static const Command commands[] = { EACH_COMMAND(COMMAND_ROW) };

static const Command *running;

static void print_usage(void (*print)(const char *format, ...))
{
    print("Usage: dione COMMAND [OPTION]...\n\nMakes and runs games for the Sega Saturn, Master "
          "System and Game Gear.\n\nCommands:\n");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *form = g_strjoin(" ", commands[i].name, commands[i].arguments, NULL);
        print("  %-18s %s\n", form, commands[i].summary);
    }
    print("\n`dione COMMAND --help` lists a command's options; `dione --version` the version.\n");
}

static gboolean parse(GOptionContext *context, int *argc, char **argv, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!g_option_context_parse(context, argc, &argv, &cause))
        return fail(error, "dione", "%s; see `dione %s --help`", cause->message, running->name);
    if (*argc > 1 && g_str_equal(argv[1], "--"))
        memmove(argv + 1, argv + 2, --*argc * sizeof *argv);
    return TRUE;
}

static gboolean check_operands(int given, int least, int most, GError **error)
{
    if (given < least || given > most)
        return fail(error, "dione", "too %s arguments; the form is `dione %s %s`",
                    given < least ? "few" : "many", running->name, running->arguments);
    return TRUE;
}

/* GLib wants "-D NAME"; every C compiler also takes "-DNAME". */
static char **split_defines(int *argc, char **argv)
{
    static GPtrArray *words;
    words = g_ptr_array_new();
    for (int i = 0; i < *argc; i++) {
        gboolean joined = g_str_has_prefix(argv[i], "-D") && argv[i][2];
        if (joined)
            g_ptr_array_add(words, "-D");
        g_ptr_array_add(words, argv[i] + (joined ? 2 : 0));
    }
    *argc = (int)words->len;
    g_ptr_array_add(words, NULL);
    return (char **)words->pdata;
}

/* Shells complete the words between bars. */
static char *describe_kinds(void)
{
    GString *names = g_string_new("Take a lone file as ");
    for (const AssetKind *const *kind = asset_kinds; *kind; kind++)
        if ((*kind)->viewer)
            g_string_append_printf(names, "%s|", (*kind)->name);
    g_string_truncate(names, names->len - 1);
    return g_string_free(names, FALSE);
}

static gboolean parse_request(GOptionContext *context, int argc, char **argv, BuildRequest *request,
                              GError **error)
{
    static GPtrArray *options;
    g_autofree char *camera = NULL;
    g_auto(GStrv) settings = NULL;
    g_autofree char *kinds = describe_kinds();
    /* As file names, so that GLib passes their bytes through in any locale. */
    const GOptionEntry entries[] = {
        { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request->output,
          "Put the disc or the ROMs in DIR", "DIR" },
        { "report", 0, 0, G_OPTION_ARG_FILENAME, &request->html,
          "Write a page that shows where memory went", "OUT.html" },
        { "define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &request->defines,
          "Define a macro for the game's C code", "NAME=VALUE" },
        { "debug", 0, 0, G_OPTION_ARG_NONE, &request->debug,
          "Check the console's rules as the game runs", NULL },
        { "as", 0, 0, G_OPTION_ARG_FILENAME, &request->kind, kinds, "KIND" },
        { "camera", 0, 0, G_OPTION_ARG_FILENAME, &camera,
          "Fix a lone level's view, in its own units and degrees", "X,Y,Z,YAW,PITCH" },
        { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings, "Set an option of a lone file",
          "NAME=VALUE" },
        { 0 },
    };
    g_option_context_add_main_entries(context, entries, NULL);
    argv = split_defines(&argc, argv);
    if (!parse(context, &argc, argv, error) || !check_operands(argc - 1, 0, 1, error))
        return FALSE;
    if (request->html && !path_has_extension(request->html, "html htm"))
        return fail(error, request->html, "a report is a page of HTML; end its name in .html");
    request->source = argc > 1 ? argv[1] : NULL;
    options = g_ptr_array_new();
    if (camera)
        g_ptr_array_add(options, g_strconcat("camera=", camera, NULL));
    for (char **setting = settings; setting && *setting; setting++)
        g_ptr_array_add(options, g_strdup(*setting));
    g_ptr_array_add(options, NULL);
    request->options = (const char *const *)options->pdata;
    return TRUE;
}

gboolean command_parse(int argc, char **argv, const GOptionEntry *entries, int operands,
                       BuildRequest *request, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(running->arguments);
    g_option_context_set_summary(context, running->summary);
    if (entries)
        g_option_context_add_main_entries(context, entries, NULL);
    if (request)
        return parse_request(context, argc, argv, request, error);
    return parse(context, &argc, argv, error) &&
           check_operands(argc - 1, operands, operands, error);
}

int command_fail(const GError *error)
{
    progress_end();
    g_printerr("%s%s\n", error->domain == DIONE_ERROR ? "" : "dione: error: ", error->message);
    return EXIT_FAILURE;
}

/*
 * The locale stays "C", so that no library reads or writes a decimal comma. GLib would then turn
 * every accent into '?', so text goes out as it is.
 */
static void print_out(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

static void print_err(const char *text)
{
    fputs(text, stderr);
}

int main(int argc, char **argv)
{
    /* Past a limit on file size, writing then fails with an error, as on a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    g_set_print_handler(print_out);
    g_set_printerr_handler(print_err);
    if (argc < 2) {
        print_usage(g_printerr);
        return EXIT_FAILURE;
    }
    if (argc == 3 && g_str_equal(argv[1], "help")) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    if (g_strv_contains((const char *const[]){ "--help", "-h", "help", NULL }, argv[1])) {
        print_usage(g_print);
        return EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "--version")) {
        g_print("dione %s\n", DIONE_VERSION);
        return EXIT_SUCCESS;
    }
    for (running = commands; running < commands + G_N_ELEMENTS(commands); running++) {
        if (g_str_equal(argv[1], running->name)) {
            g_autofree char *name = g_strconcat("dione ", running->name, NULL);
            g_set_prgname(name);
            return running->run(argc - 1, argv + 1);
        }
    }
    g_printerr("dione: error: there is no command '%s'; see `dione --help`\n", argv[1]);
    return EXIT_FAILURE;
}
