#include "support/console.h"

static gboolean has_logged(const Run *run, const void *text)
{
    return strstr(run->log->str, text) != NULL;
}

static void test_all_pass(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "examples/selftest", DEFINES("PROOF_FRAMES=8"),
                      .run = { .fields = 1200, .is_done = has_logged, .data = "failures: " } });
    assert_logged(run, "failures: 0");
    g_assert_null(strstr(run->log->str, "FAIL"));
    g_assert_cmpint(logged_number(run, "NTSC "), >, 448000);
    g_assert_cmpint(logged_number(run, "Tori, flat: pass: "), >=, 2 * 16); /* Twice SGL's. */

    /* By the runner's own count, the last frames of the proof were all on time. */
    guint last = run->frames->len - 1;
    while (run_frame(run, last)->stats.quads == 0)
        last--;
    for (guint i = last - 6; i <= last; i++)
        g_assert_cmpuint(run_frame(run, i)->stats.fields, ==, 1);
}

static void test_wrong_memory_fails_on_pal(void)
{
    g_autoptr(Run) run = play(&(Play){
        "examples/selftest", DEFINES("PATTERN_SEED=2"),
        .run = { .pal = TRUE, .fields = 1200, .is_done = has_logged, .data = "Sound RAM: " } });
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
