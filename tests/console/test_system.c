#include "support/console.h"

static void check_basics(gboolean pal)
{
    g_autoptr(Run) run =
        play(&(Play){ "basics", .debug = pal, .may_fail = TRUE, .run = { .pal = pal } });
    g_assert_cmpstr(run->crash, ==, NULL);
    g_assert_cmpint(run->exit_status, ==, 42);
    assert_logged(run, "formats -1099511627776 ab  |end\n");
    assert_logged(run, " 0x0F, 0x10,\n0x11,\n");
    g_assert_cmpfloat_with_epsilon(logged_number(run, "cycles in a field:"), pal ? 534560 : 449200,
                                   200);

    /* Both CPUs log at once, and far more than the mailbox holds. */
    for (int line = 0; line < 400; line++) {
        g_autofree char *master = g_strdup_printf("\nmaster says line %d\n", line);
        g_autofree char *slave = g_strdup_printf("\nslave says line %d\n", line);
        assert_logged(run, master);
        assert_logged(run, slave);
    }
}

static void test_ntsc_release(void)
{
    check_basics(FALSE);
}

static void test_pal_debug(void)
{
    check_basics(TRUE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/system/ntsc-release", test_ntsc_release);
    g_test_add_func("/system/pal-debug", test_pal_debug);
    return g_test_run();
}
