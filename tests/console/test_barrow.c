/* examples/barrow. `dione bench barrow` times the whole of its recorded run. */
#include "support/console.h"

#define BARROW "examples/barrow"

static void assert_none_late(const Run *run, guint first)
{
    for (guint i = first; i < run->frames->len; i++) {
        g_assert_cmpuint(run_frame(run, i)->field - run_frame(run, i - 1)->field, ==, 1);
        g_assert_cmpuint(run_frame(run, i)->stats.counters[run_counter(run, "dropped")], ==, 0);
    }
}

static void test_recorded_run_wins(void)
{
    g_autoptr(Run) run = play(&(Play){ BARROW, DEFINES("PLAYBACK=100"), .run.pal = TRUE });
    assert_logged(run, "level 1\nlevel 2\nwon with");
    g_assert_cmpint(logged_number(run, "lives "), ==, 3);
}

static void test_demo(void)
{
    g_autoptr(Run) run =
        play(&(Play){ BARROW, .script = "170 shot", .run = { .fields = 330, .shot = TRUE } });
    g_assert_cmpstr(run->log->str, ==, "level 1\n");
    g_assert_cmpuint(count_differences(shot_picture(run, 0), shot_picture(run, 1), 2), >, 30000);
    assert_none_late(run, 1);
}

static void test_start_level(void)
{
    g_autoptr(Run) run =
        play(&(Play){ BARROW, DEFINES("START_LEVEL=2", "CHARACTER=2"),
                      .script = "0 hold right\n30 press a\n60 press start\n70 shot\n80 press start",
                      .run = { .fields = 110, .shot = TRUE } });
    g_assert_cmpstr(run->log->str, ==, "level 2\n");
    g_assert_cmpuint(count_differences(shot_picture(run, 0), shot_picture(run, 1), 2), >, 10000);
    assert_none_late(run, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/barrow/recorded-run-wins", test_recorded_run_wins);
    g_test_add_func("/barrow/demo", test_demo);
    g_test_add_func("/barrow/start-level", test_start_level);
    return g_test_run();
}
