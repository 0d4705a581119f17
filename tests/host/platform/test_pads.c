#include "base/pads.h"
#include <dn/replay.h>
#include <glib.h>

#define RECEIVE(...)                                                                               \
    dn_pads_receive((const uint8_t[]){ __VA_ARGS__ }, sizeof((const uint8_t[]){ __VA_ARGS__ }))
#define BUTTONS(held) (uint8_t) ~((held) >> 8), (uint8_t) ~(held)
#define DIGITAL(held) 0x02, BUTTONS(held)
#define EMPTY_PORT 0xF0
#define DIRECT 0xF1
#define MULTITAP 0x16
#define EMPTY_SOCKET 0xFF

enum { STEPS = 600 };

static void step(void)
{
    if (dn_pads_sample())
        dn_pads_advance();
}

static void hold(uint16_t buttons)
{
    RECEIVE(DIRECT, DIGITAL(buttons), EMPTY_PORT);
}

static void unplug_all(void)
{
    RECEIVE(EMPTY_PORT, EMPTY_PORT);
    step();
    step();
}

static void assert_buttons(DnPort port, uint16_t held, uint16_t pressed, uint16_t released)
{
    g_assert_cmphex(dn_pad(port)->held, ==, held);
    g_assert_cmphex(dn_pad(port)->pressed, ==, pressed);
    g_assert_cmphex(dn_pad(port)->released, ==, released);
}

static void test_edges_and_plugging(void)
{
    const DnPad *pad = dn_pad(DN_PORT_1);
    unplug_all();
    hold(DN_BUTTON_A | 0x7); /* The last three bits mean nothing. */
    step();
    assert_buttons(DN_PORT_1, DN_BUTTON_A, DN_BUTTON_A, 0);
    g_assert_true(pad->plugged && pad->kind == DN_PAD_DIGITAL);
    step();
    assert_buttons(DN_PORT_1, DN_BUTTON_A, 0, 0);
    g_assert_false(pad->plugged);

    RECEIVE(EMPTY_PORT, DIRECT, DIGITAL(DN_BUTTON_LEFT | DN_BUTTON_UP | DN_BUTTON_L));
    step();
    assert_buttons(DN_PORT_1, 0, 0, DN_BUTTON_A);
    g_assert_true(pad->unplugged && pad->kind == DN_PAD_NONE);
    pad = dn_pad(DN_PORT_2);
    g_assert_true(pad->x == -DN_FIXED_ONE && pad->y == DN_FIXED_ONE);
    g_assert_true(pad->left_trigger == DN_FIXED_ONE && pad->right_trigger == 0);
}

static void test_no_press_is_lost(void)
{
    unplug_all();
    hold(DN_BUTTON_B);
    hold(0);
    step();
    assert_buttons(DN_PORT_1, DN_BUTTON_B, DN_BUTTON_B, 0);
    hold(DN_BUTTON_B);
    hold(0);
    step();
    assert_buttons(DN_PORT_1, 0, 0, DN_BUTTON_B);
    step();
    assert_buttons(DN_PORT_1, DN_BUTTON_B, DN_BUTTON_B, 0);
    step();
    step();
    assert_buttons(DN_PORT_1, 0, 0, 0);

    /* The longest that one burst of reports can keep a button changing. */
    hold(DN_BUTTON_B);
    step();
    hold(0);
    hold(DN_BUTTON_B);
    hold(0);
    for (int i = 0; i < 9; i++)
        step();
    assert_buttons(DN_PORT_1, 0, 0, 0);
}

static void test_3d_pad(void)
{
    const DnPad *pad = dn_pad(DN_PORT_1);
    RECEIVE(DIRECT, 0x16, BUTTONS(0), 255, 0, 255, 64, EMPTY_PORT);
    step();
    g_assert_true(pad->kind == DN_PAD_3D && pad->x == DN_FIXED_ONE && pad->y == DN_FIXED_ONE);
    g_assert_cmpint(pad->right_trigger, ==, DN_FIXED_ONE);
    g_assert_cmpfloat_with_epsilon(pad->left_trigger, DN_FIX(0.25), 100);

    RECEIVE(DIRECT, 0x16, BUTTONS(0), 128 - 70, 128 + 9, 0, 0, EMPTY_PORT);
    step();
    g_assert_cmpfloat_with_epsilon(pad->x, DN_FIX(-0.5), 500);
    g_assert_cmpint(pad->y, ==, 0);

    hold(0); /* The switch is moved to +. */
    step();
    g_assert_true(pad->kind == DN_PAD_DIGITAL && !pad->plugged && !pad->unplugged && pad->x == 0);
}

static void test_multitaps_skip_other_devices(void)
{
    unplug_all();
    RECEIVE(MULTITAP, DIGITAL(DN_BUTTON_A), EMPTY_SOCKET, 0xE3, 0x02, 0x02, 0x02, EMPTY_SOCKET,
            EMPTY_SOCKET, DIGITAL(DN_BUTTON_Z), MULTITAP, EMPTY_SOCKET, DIGITAL(DN_BUTTON_R),
            EMPTY_SOCKET, EMPTY_SOCKET, EMPTY_SOCKET, DIGITAL(DN_BUTTON_C));
    step();
    uint16_t expected[DN_PORT_COUNT] = {
        [DN_PORT_1] = DN_BUTTON_A,
        [DN_PORT_TAP(DN_PORT_1, 5)] = DN_BUTTON_Z,
        [DN_PORT_TAP(DN_PORT_2, 1)] = DN_BUTTON_R,
        [DN_PORT_TAP(DN_PORT_2, 5)] = DN_BUTTON_C,
    };
    for (DnPort port = 0; port < DN_PORT_COUNT; port++) {
        assert_buttons(port, expected[port], expected[port], 0);
        g_assert_cmpint(dn_pad(port)->kind, ==, expected[port] ? DN_PAD_DIGITAL : DN_PAD_NONE);
    }
}

static void test_reset_chord(void)
{
    const uint16_t abc = DN_BUTTON_A | DN_BUTTON_B | DN_BUTTON_C;
    unplug_all();
    RECEIVE(DIRECT, DIGITAL(DN_BUTTON_START), DIRECT, DIGITAL(abc));
    step();
    g_assert_false(dn_pads_reset_chord());
    RECEIVE(EMPTY_PORT, DIRECT, DIGITAL(abc | DN_BUTTON_START));
    step();
    g_assert_true(dn_pads_reset_chord());
    step();
    g_assert_false(dn_pads_reset_chord());
}

/* Mostly well-formed, sometimes cut short; the sanitizer watches the rest. */
static void receive_anything(GRand *rng)
{
    static const uint8_t likely[] = { DIRECT, MULTITAP, 0x02, 0x02, EMPTY_SOCKET };
    size_t size = g_rand_int_range(rng, 1, 60);
    g_autofree uint8_t *report = g_malloc(size);
    for (size_t i = 0; i < size; i++) {
        size_t choice = g_rand_int_range(rng, 0, 7);
        report[i] = choice < sizeof likely ? likely[choice] : (uint8_t)g_rand_int(rng);
    }
    dn_pads_receive(report, size);
}

static void check_replay(GRand *rng, size_t capacity, int steps_per_change)
{
    static DnPad seen[STEPS][DN_PORT_COUNT];
    g_autofree uint8_t *buffer = g_malloc(capacity);
    dn_record_start(buffer, capacity);
    for (int i = 0; i < STEPS; i++) {
        if (g_rand_int_range(rng, 0, steps_per_change) == 0)
            receive_anything(rng);
        step();
        memcpy(seen[i], dn_pad(DN_PORT_1), sizeof seen[i]);
    }
    size_t size;
    DnResult result = dn_record_stop(&size);

    receive_anything(rng);
    step();
    g_assert_cmpint(dn_replay_start(buffer, size), ==, DN_OK);
    int steps = 0;
    for (; dn_replay_active(); steps++) {
        receive_anything(rng);
        step();
        g_assert_cmpmem(dn_pad(DN_PORT_1), sizeof seen[0], seen[steps], sizeof seen[0]);
    }
    g_assert_cmpint(result, ==, steps == STEPS ? DN_OK : DN_ERR_FULL);
    g_assert_true(capacity < 60000 || steps == STEPS);
    step();
    g_assert_cmphex(dn_pad(DN_PORT_1)->held, ==, dn_pad_live(DN_PORT_1)->held);
}

static void test_replay_is_exact(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (int round = 0; round < 20; round++) {
        check_replay(rng, 70000, 1 + round * round);
        check_replay(rng, 4 + round * 50, 3);
    }
}

static void test_bad_recordings(void)
{
    g_assert_cmpint(dn_replay_start("DNR", 3), ==, DN_ERR_FORMAT);
    g_assert_cmpint(dn_replay_start("DNR1\x80", 5), ==, DN_ERR_FORMAT);
    g_assert_cmpint(dn_replay_start("DNR1\x81\0\1\0\0\0\0\0\0", 13), ==, DN_ERR_FORMAT);
    g_assert_cmpint(dn_replay_start("DNR1\14\1\0\0\0\0\0\0\x81", 13), ==, DN_ERR_FORMAT);
    g_assert_false(dn_replay_active());
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pads/edges-and-plugging", test_edges_and_plugging);
    g_test_add_func("/pads/no-press-is-lost", test_no_press_is_lost);
    g_test_add_func("/pads/3d-pad", test_3d_pad);
    g_test_add_func("/pads/multitaps-skip-other-devices", test_multitaps_skip_other_devices);
    g_test_add_func("/pads/reset-chord", test_reset_chord);
    g_test_add_func("/pads/replay-is-exact", test_replay_is_exact);
    g_test_add_func("/pads/bad-recordings", test_bad_recordings);
    return g_test_run();
}
