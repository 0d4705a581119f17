#include "base/file.h"
#include "support/console.h"

#define SCREEN_BLUE RGB5(2, 2, 9)

typedef struct Case {
    const char *fault;
    const char *variant; /* A further define, or NULL. */
    gboolean debug;
    const char *expected;
} Case;

static const Case cases[] = {
    { "fail_assertion", "BEFORE_INIT=1", FALSE,
      "in fail_assertion: assertion failed: lives >= 0: the player has -1 lives" },
    { "fail_assertion", "ON_SLAVE=1", FALSE, "in fail_assertion: assertion failed" },
    { "fail_check", NULL, FALSE, "DN_ERR_NOT_FOUND (nothing has that name)" },
    { "misalign", NULL, FALSE, "in misalign: address error" },
    { "run_data", "ON_SLAVE=1", FALSE, "in run_data: illegal instruction" },
    { "recurse", "BEFORE_INIT=1", TRUE, "in descend: stack overflow" },
    { "recurse", "ON_SLAVE=1", TRUE, "in descend: stack overflow" },
    { "overflow_briefly", "BEFORE_INIT=1", FALSE, "stack overflow on the master" },
    { "dma_from_low_ram", "BEFORE_INIT=1", TRUE, "broken rule dma-low-ram" },
    { "dma_once", "ON_SLAVE=1", TRUE, "broken rule dma-master" },
    { "dma_twice_in_a_handler", "BEFORE_INIT=1", TRUE, "broken rule dma-busy" },
    { "dma_wait_in_a_handler", "BEFORE_INIT=1", TRUE, "broken rule dma-wait-masked" },
    { "dma_odd_copy", "BEFORE_INIT=1", TRUE, "broken rule dma-copy-odd" },
    { "divide_in_a_task", "BEFORE_INIT=1", TRUE, "broken rule divider-in-interrupt" },
    { "smpc_once", "ON_SLAVE=1", TRUE, "broken rule smpc-master" },
    { "smpc_at_vblank_in", "BEFORE_INIT=1", TRUE, "broken rule smpc-timing" },
    { "smpc_at_vblank_out", NULL, TRUE, "broken rule smpc-overlap" },
    { "smpc_wait_in_a_handler", "BEFORE_INIT=1", TRUE, "broken rule smpc-masked" },
};

static Run *play_fault(const Case *test)
{
    g_autofree char *fault = g_strconcat("FAULT=", test->fault, NULL);
    return play(&(Play){ "crash", DEFINES(fault, test->variant), .debug = test->debug,
                         .may_fail = TRUE, .run = { .shot = TRUE } });
}

/* The line that ends in the fault's name as a comment, or 0. */
static int marked_line(const char *fault)
{
    g_autofree char *source = file_read_text("tests/games/crash/src/main.c", NULL);
    g_autofree char *mark = g_strdup_printf("/* %s */", fault);
    const char *found = strstr(source, mark);
    int line = found != NULL;
    for (const char *c = source; found && c < found; c++)
        line += *c == '\n';
    return line;
}

static void test_case(const void *data)
{
    const Case *test = data;
    g_autoptr(Run) run = play_fault(test);
    g_assert_cmpint(run->end, ==, RUN_CRASHED);
    assert_contains(run->crash, test->expected);
    int line = marked_line(test->fault);
    g_autofree char *place = g_strdup_printf("main.c:%d", line);
    if (line)
        assert_contains(run->crash, place);

    guint background = count_pixels(shot_picture(run, 0), SCREEN_BLUE);
    g_assert_cmpuint(background, >, 320 * 224 * 3 / 4);
    g_assert_cmpuint(background, <, 320 * 224 - 1000);
}

static void test_exit_on_the_slave(void)
{
    g_autoptr(Run) run = play_fault(&(Case){ .fault = "exit_with_5", .variant = "ON_SLAVE=1" });
    g_assert_cmpint(run->end, ==, RUN_EXITED);
    g_assert_cmpint(run->exit_status, ==, 5);
}

static void test_release_builds_check_no_rule(void)
{
    g_autoptr(Run) run =
        play_fault(&(Case){ .fault = "smpc_at_vblank_in", .variant = "BEFORE_INIT=1" });
    g_assert_cmpint(run->end, ==, RUN_EXITED);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("/crash/%zu-%s", i, cases[i].fault);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/crash/exit-on-the-slave", test_exit_on_the_slave);
    g_test_add_func("/crash/release-builds-check-no-rule", test_release_builds_check_no_rule);
    return g_test_run();
}
