#include "support/console.h"

static void test_two_ports(void)
{
    g_autoptr(Run) run = play(&(Play){ "pads", .debug = TRUE, .run = { .fields = 50 },
                                       .script = "5 hold a up\n"
                                                 "10 p2 hold l z\n"
                                                 "15 release up\n"
                                                 "20 p2 unplug\n"
                                                 "25 p2 plug 3d\n"
                                                 "30 p2 stick 100 -100\n"
                                                 "35 p2 stick 0 0\n" });
    assert_logged(run, "0 held 1400 +1400 -0000\n"
                       "1 held 0018 +0018 -0000\n"
                       "0 held 0400 +0000 -1000\n"
                       "1 kind 0 unplugged\n"
                       "1 held 0000 +0000 -0018\n"
                       "1 kind 2 plugged\n");
    assert_logged(run, "1 stick 1.0 1.0\n1 stick 0.0 0.0\n");
}

/* Twelve 3D pads need a report in three parts. */
static void test_two_multitaps(void)
{
    g_autoptr(GString) script = g_string_new("0 multitap 1\n0 multitap 2\n");
    for (int player = 1; player <= 12; player++)
        g_string_append_printf(script, "0 p%d plug 3d\n", player);
    for (int player = 1; player <= 12; player++)
        g_string_append_printf(script, "%d p%d hold b\n", 3 + 2 * player, player);
    g_autoptr(Run) run =
        play(&(Play){ "pads", .debug = TRUE, .script = script->str, .run = { .fields = 35 } });

    g_autoptr(GString) expected = g_string_new(NULL);
    for (int player = 0; player < 12; player++)
        g_string_append_printf(expected, "%d held 0100 +0100 -0000\n", player / 6 + player % 6 * 2);
    assert_logged(run, expected->str);
    assert_logged(run, "11 kind 2");
}

static void test_replay_at_another_frame_rate(void)
{
    g_autoptr(Run) run = play(&(Play){ "pads", .debug = TRUE, .run = { .pal = TRUE },
                                       .script = "3 hold left\n4 press a\n9 p2 hold c\n11 release\n"
                                                 "20 press x\n24 hold right b\n" });
    assert_logged(run, "the replay was exact");
}

static guint count_starts(const Run *run)
{
    g_auto(GStrv) parts = g_strsplit(run->log->str, "started\n", 0);
    return g_strv_length(parts) - 1;
}

/* The boot ROM has no CD player, and starts the disc again instead. */
static void test_reset_chord(void)
{
    g_autoptr(Run) run = play(&(Play){ "pads", .debug = TRUE, .run = { .fields = 200 },
                                       .script = "3 hold a b c\n6 press start\n20 press start\n"
                                                 "26 release\n" });
    assert_logged(run, "chord\n");
    assert_logged(run, "leaving for the CD player\n");
    g_assert_cmpuint(count_starts(run), ==, 2);
}

static void test_reset_button(void)
{
    g_autoptr(Run) run = play(&(Play){ "pads", .debug = TRUE, .run = { .fields = 200 },
                                       .script = "3 hold reset\n12 release\n" });
    g_assert_cmpuint(count_starts(run), ==, 2);
}

static void test_lid(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "pads", .debug = TRUE, .script = "3 tray open\n", .run = { .fields = 20 } });
    assert_logged(run, "the lid was opened");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/input/two-ports", test_two_ports);
    g_test_add_func("/input/two-multitaps", test_two_multitaps);
    g_test_add_func("/input/replay-at-another-frame-rate", test_replay_at_another_frame_rate);
    g_test_add_func("/input/reset-chord", test_reset_chord);
    g_test_add_func("/input/reset-button", test_reset_button);
    g_test_add_func("/input/lid", test_lid);
    return g_test_run();
}
