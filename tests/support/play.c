/* Building and running test games. */
#include <string.h>

#include "support/console.h"

enum { FIELD_LIMIT = 3600 };

static char *join(const char *const *words)
{
    return words ? g_strjoinv(" ", (char **)words) : g_strdup("");
}

/* Each variant has a folder of its own, as test programs run side by side. */
static char *output_folder(const Play *play)
{
    g_autofree char *defines = join(play->defines);
    g_autofree char *options = join(play->options);
    g_autofree char *variant = g_strdup_printf("%s %s %s %s %s %d", g_get_prgname(), play->game,
                                               defines, options, play->kind ?: "", play->debug);
    g_autofree char *game = g_path_get_basename(play->game);
    g_autofree char *name = g_strdup_printf("%s-%08x", game, g_str_hash(variant));
    return g_test_build_filename(G_TEST_BUILT, "test-games", name, NULL);
}

BuildResult *play_build(const Play *play)
{
    g_autofree char *source = strchr(play->game, '/')
                                  ? g_strdup(play->game)
                                  : g_build_filename("tests", "games", play->game, NULL);
    g_autofree char *output = output_folder(play);
    g_autoptr(GError) error = NULL;
    BuildResult *game = build_game(&(BuildRequest){ .source = source,
                                                    .output = output,
                                                    .defines = play->defines,
                                                    .kind = play->kind,
                                                    .options = play->options,
                                                    .debug = play->debug },
                                   &error);
    g_assert_no_error(error);
    return game;
}

static void expect_success(const Play *play, const Run *run)
{
    gboolean overran = play->run.fields == 0 && run->end == RUN_STOPPED;
    if (overran || (!play->may_fail && (run->end == RUN_CRASHED || run->exit_status != 0)))
        g_error("%s %s at field %u with status %d\n%s%s", play->game,
                overran ? "was still running" : "ended", run->fields, run->exit_status,
                run->log->str, run->crash ?: "");
}

Run *play(const Play *play)
{
    g_autoptr(BuildResult) game = play_build(play);
    g_autoptr(GError) error = NULL;
    g_autoptr(Script) script = script_new("script");
    script_add_text(script, play->script ?: "", &error);
    g_assert_no_error(error);

    RunDesc desc = play->run;
    desc.cue = game->cue;
    desc.elf = game->elf;
    desc.script = script;
    desc.fields = desc.fields ? desc.fields : FIELD_LIMIT;
    Run *run = run_disc(&desc, &error);
    g_assert_no_error(error);
    expect_success(play, run);
    return run;
}
