/* examples/slopes. `dione bench slopes` plays the whole of it at its own pace. */
#include "support/console.h"

enum { LEAST_DEMO_STEPS = 30 * 60, DEMO_FIELDS = 300 };

/* Both tests build in one folder, so that the assets are compiled once. */
static Run *play_slopes(const char *const *defines, guint fields)
{
    g_autofree char *output = g_test_build_filename(G_TEST_BUILT, "test-games", "slopes", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BuildResult) game = build_game(
        &(BuildRequest){ .source = "examples/slopes", .output = output, .defines = defines },
        &error);
    g_assert_no_error(error);
    Run *run = run_disc(&(RunDesc){ .cue = game->cue, .elf = game->elf, .fields = fields }, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(run->crash, ==, NULL);
    return run;
}

static void test_recorded_run_finishes(void)
{
    g_autoptr(Run) run =
        play_slopes((const char *const[]){ "RECORDED_RUN=1", "PACE=16", NULL }, 4000);
    g_assert_cmpint(run->end, ==, RUN_EXITED);
    g_assert_cmpint(run->exit_status, ==, 0);
    g_assert_cmpint(logged_number(run, "zone 1 cleared in "), >=, LEAST_DEMO_STEPS);
    g_assert_cmpint(logged_number(run, "zone 2 cleared in "), >=, LEAST_DEMO_STEPS);
    g_assert_cmpint(logged_number(run, "zone 3 cleared in "), >=, LEAST_DEMO_STEPS);
    g_assert_cmpint(logged_number(run, "finished with "), >, 300);
}

static void test_demo_starts_by_itself(void)
{
    g_autoptr(Run) run = play_slopes(NULL, DEMO_FIELDS);
    guint first_field = 0, steps = 0;
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        steps = frame->stats.counters[run_counter(run, "step")];
        first_field = steps && !first_field ? frame->field : first_field;
        /* The first frames fill the layers, in the dark. */
        if (steps > 20)
            g_assert_cmpuint(frame->stats.fields, ==, 1);
    }
    g_assert_true(first_field >= 3 * 60 && first_field < 4 * 60);
    g_assert_cmpuint(steps, >=, DEMO_FIELDS - 4 * 60);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/slopes/recorded-run-finishes", test_recorded_run_finishes);
    g_test_add_func("/slopes/demo-starts-by-itself", test_demo_starts_by_itself);
    return g_test_run();
}
