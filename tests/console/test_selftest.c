#include "support/console.h"

static gboolean has_logged(const Run *run, const void *text)
{
    return strstr(run->log->str, text) != NULL;
}

static void test_all_pass(void)
{
    g_autoptr(Run) run = play(
        &(Play){ "examples/selftest", .run = { .is_done = has_logged, .data = "failures: " } });
    assert_logged(run, "failures: 0");
    g_assert_null(strstr(run->log->str, "FAIL"));
    g_assert_cmpint(logged_number(run, "NTSC "), >, 448000);
    /* Twice SGL's counts. */
    g_assert_cmpint(logged_number(run, "Tori, flat: pass: "), >=, 32);
    g_assert_cmpint(logged_number(run, "Tori,texture: pass: "), >=, 34);
    g_assert_cmpint(logged_number(run, "Tori,Gouraud: pass: "), >=, 26);
}

static void test_wrong_memory_fails_on_pal(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "examples/selftest", DEFINES("PATTERN_SEED=2"),
                      .run = { .pal = TRUE, .is_done = has_logged, .data = "Sound RAM: " } });
    assert_logged(run, "Field: pass: PAL");
    assert_logged(run, "VDP1 RAM: FAIL");
    assert_logged(run, "VDP2 RAM: FAIL");
    assert_logged(run, "Colour RAM: FAIL");
    assert_logged(run, "Sound RAM: FAIL");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/selftest/all-pass", test_all_pass);
    g_test_add_func("/selftest/wrong-memory", test_wrong_memory_fails_on_pal);
    return g_test_run();
}
