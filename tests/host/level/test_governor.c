/* The governor against a made-up machine, whose frames cost what the governor lets them. */
#include "gfx/level/governor.h"

#include <glib.h>

#define BUDGET 880000
#define FIXED_CYCLES 150000
#define MOST_METRES 100

typedef struct Machine {
    DnGovernor governor;
    DnFrameStats frames[2]; /* In flight: the last built, and the last shown. */
    uint32_t number;
    int cycles_per_face, late;
} Machine;

/* The scene has `density` faces to a square metre of distance, more at a higher detail. */
static void run(Machine *machine, int frames, double density)
{
    for (int i = 0; i < frames; i++, machine->number++) {
        DnGovernor *governor = &machine->governor;
        DnFrameStats *stats = &machine->frames[machine->number % 2];
        int view = dn_governor_begin(governor, machine->number, DN_30_FPS,
                                     &machine->frames[(machine->number + 1) % 2], stats);
        double metres = MIN(governor->distance[view] / 65536.0, MOST_METRES);
        double per_square = density * (1 + governor->detail[view] / 65536.0) / 2;
        DnSpending spending = { .wanted = (int32_t)(per_square * metres * metres) + 1,
                                .detail = governor->detail[view],
                                .least_distance = DN_FIX(5),
                                .most_distance = DN_FIX(MOST_METRES),
                                .limited_by_distance = true };
        while (per_square * metres * metres > dn_governor_share(governor))
            metres *= 0.97;
        spending.spent = (int32_t)(per_square * metres * metres) + 1;
        spending.deepest = spending.distance = DN_FIX(metres);
        dn_governor_end(governor, view, &spending);

        *stats = (DnFrameStats){ .number = machine->number,
                                 .cpu_budget = BUDGET,
                                 .master_cycles =
                                     FIXED_CYCLES + spending.spent * machine->cycles_per_face };
        machine->late += stats->master_cycles > BUDGET;
    }
}

static void uses_the_frame_without_overrunning(void)
{
    for (int cycles = 50; cycles <= 200; cycles += 50) {
        Machine machine = { dn_governor_make(), .cycles_per_face = cycles };
        run(&machine, 200, 2);
        g_assert_cmpuint(machine.frames[0].master_cycles, >, BUDGET * 0.68);
        /* Turning from a wall to a view ten times as busy, and back. */
        for (int turn = 0; turn < 6; turn++)
            run(&machine, 40, turn % 2 ? 8 : 0.8);
        g_assert_cmpint(machine.late, ==, 0);
    }
}

static void spends_what_is_left_on_detail(void)
{
    Machine machine = { dn_governor_make(), .cycles_per_face = 200 };
    run(&machine, 200, 0.05);
    g_assert_cmpint(machine.governor.distance[0], ==, DN_FIX(MOST_METRES));
    g_assert_cmpint(machine.governor.detail[0], >, DN_FIX(2));
}

static void recovers_when_the_machine_slows(void)
{
    Machine machine = { dn_governor_make(), .cycles_per_face = 200 };
    run(&machine, 200, 2);
    machine.cycles_per_face = 400;
    run(&machine, 200, 2);
    g_assert_cmpint(machine.late, >, 0);
    g_assert_cmpint(machine.late, <=, 3);
}

static void gives_up_more_detail_only_when_cornered(void)
{
    for (int cornered = 0; cornered < 2; cornered++) {
        DnGovernor governor = dn_governor_make();
        DnSpending spending = { .wanted = 100000,
                                .spent = 1000,
                                .distance = DN_FIX(50),
                                .least_distance = cornered ? DN_FIX(50) : DN_FIX(12),
                                .most_distance = DN_FIX(50) };
        for (uint32_t frame = 0; frame < 100; frame++) {
            DnFrameStats shown = { .cpu_budget = BUDGET,
                                   .master_cycles = frame < 20 ? BUDGET : BUDGET / 2 };
            dn_governor_begin(&governor, frame, DN_30_FPS, &shown, &shown);
            spending.detail = governor.detail[0];
            dn_governor_end(&governor, 0, &spending);
            if (frame != 19 && frame != 99)
                continue;
            bool is_strained = cornered && frame == 19;
            g_assert_cmpint(governor.detail[0], ==, is_strained ? DN_FIX(0.25) : DN_FIX(0.45));
            g_assert_cmpfloat_with_epsilon(dn_governor_coarseness(&governor, 0) / 65536.0,
                                           is_strained ? 1.8 : 1, 0.001);
        }
    }
}

static void grows_thrifty_a_step_at_a_time(void)
{
    DnGovernor governor = dn_governor_make();
    DnSpending spending = { .wanted = 1, .spent = 1, .detail = DN_FIXED_ONE };
    GString *seen = g_string_new(NULL);
    for (uint32_t frame = 0; frame < 12; frame++) {
        DnFrameStats shown = { .vdp1_budget = BUDGET, .vdp1_cycles = BUDGET / (frame < 6 ? 1 : 2) };
        dn_governor_begin(&governor, frame, DN_30_FPS, &shown, &shown);
        dn_governor_end(&governor, 0, &spending);
        g_string_append_c(seen, (char)('0' + governor.thrift));
    }
    g_autofree char *text = g_string_free(seen, FALSE);
    g_assert_cmpstr(text, ==, "111222111000");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/governor/fills-the-frame", uses_the_frame_without_overrunning);
    g_test_add_func("/governor/detail", spends_what_is_left_on_detail);
    g_test_add_func("/governor/slower-machine", recovers_when_the_machine_slows);
    g_test_add_func("/governor/cornered", gives_up_more_detail_only_when_cornered);
    g_test_add_func("/governor/thrift", grows_thrifty_a_step_at_a_time);
    return g_test_run();
}
