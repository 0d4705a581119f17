#include <SDL.h>

#include "emulator/controllers.h"
#include "emulator/script.h"
#include "support/console.h"

/* The script as a recording of it would read, or the error. */
static char *replay(const char *text)
{
    g_autoptr(Script) script = script_new("s");
    g_autoptr(GError) error = NULL;
    Ports ports = ports_for_players(2, PAD_DIGITAL), first = ports;
    if (!script_add_text(script, text, &error) || !script_prepare_ports(script, &first, &error))
        return g_strdup(error->message);
    GString *recording = g_string_new(NULL);
    Controls controls = { 0 };
    for (guint i = 0; i < script->actions->len; i++) {
        const Action *action = &g_array_index(script->actions, Action, i);
        Controls controls_before = controls;
        Ports ports_before = ports;
        action_move_controls(action, &controls);
        action_change_ports(action, &ports);
        script_write_ports(recording, action->field, &ports_before, &ports);
        script_write_controls(recording, action->field, &controls_before, &controls);
    }
    return g_string_free(recording, FALSE);
}

static void reads_scripts(void)
{
    static const char *const cases[][2] = {
        { "10 press a\n+2 hold UP + left # go\n\n# note\n40\trelease",
          "10 hold a\n12 hold up left\n16 release a\n40 release up left\n" },
        { "20\u00A0p2 press start, b for 1\n5 press reset",
          "5 hold reset\n11 release reset\n20 p2 hold b start\n21 p2 release b start\n" },
        { "0 plug 3D\n1 stick -100 50\n2 triggers 0 100\n3 unplug",
          "0 plug 3d\n1 stick -100 50\n2 triggers 0 100\n3 unplug\n" },
        { "0 multitap 1\n0 p7 hold a\n0 p6 plug pad",
          "0 multitap 1\n0 p7 hold a\n0 p6 plug pad\n" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *recording = replay(cases[i][0]);
        g_autofree char *again = replay(recording);
        g_assert_cmpstr(recording, ==, cases[i][1]);
        g_assert_cmpstr(again, ==, recording);
    }
}

static void names_faults(void)
{
    static const char *const cases[][2] = {
        { "\n\nhold a", "s:3: error: expected the field" },
        { "-1 hold a", "expected the field" },
        { "1.5 hold a", "found '1.5'" },
        { "99999999999999999999 hold a", "expected the field" },
        { "1", "expected press, hold" },
        { "1 jump", "found 'jump'" },
        { "1 hold", "expected a button" },
        { "1 hold a q", "found 'q'" },
        { "1 press a for", "expected fields" },
        { "1 press a for 2 3", "'3' is more than" },
        { "1 p13 hold a", "p1 to p12" },
        { "1 p3 hold a", "no socket for p3" },
        { "1 p2 unplug\n2 p2 hold a", "s:2: error: p2 has no pad" },
        { "1 stick 1 1", "no 3D pad" },
        { "0 plug 3d\n1 stick 0,5 1", "is more than" },
        { "0 plug 3d\n1 stick 101 0", "from -100 to 100" },
        { "1 plug mouse", "'pad' or a '3d'" },
        { "1 tray", "'open' or 'close'" },
        { "1 print", "name a variable" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = replay(cases[i][0]);
        assert_contains(message, cases[i][1]);
    }
}

static void ports_carry_every_control(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        Ports ports = { 0 };
        Controls sent = { .reset_button = g_rand_boolean(random) };
        for (int i = 0; i < PADS_MAX; i++) {
            Pad *pad = &sent.pads[i];
            ports.kinds[i] = g_rand_int_range(random, PAD_NONE, PAD_3D + 1);
            if (ports.kinds[i] == PAD_DIGITAL)
                pad->buttons = g_rand_int_range(random, 0, 1 << PAD_SWITCH);
            for (int axis = 0; ports.kinds[i] == PAD_3D && axis < 2; axis++) {
                pad->buttons =
                    g_rand_int(random) % (1 << PAD_BUTTON_COUNT) & ~(1 << PAD_L | 1 << PAD_R);
                pad->stick[axis] = g_rand_int_range(random, -PAD_FULL_SCALE, PAD_FULL_SCALE + 1);
                pad->triggers[axis] = g_rand_int_range(random, 0, PAD_FULL_SCALE + 1);
            }
        }
        g_autofree guint8 *bytes = g_malloc(controls_size(&ports));
        controls_encode(&sent, &ports, bytes);
        Controls received = controls_decode(&ports, bytes);
        g_assert_cmpmem(&received, sizeof received, &sent, sizeof sent);
    }
}

static SDL_Joystick *plug_controller(void)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    g_assert_nonnull(joystick);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    return joystick;
}

static Controls read_controllers(Controllers *controllers)
{
    Controls controls;
    for (int i = 0; i < 2; i++) { /* The first look opens new ones. */
        controls = (Controls){ 0 };
        controllers_read(controllers, &(Ports){ .kinds = { PAD_DIGITAL, PAD_3D } }, &controls);
    }
    return controls;
}

static void follows_game_controllers(void)
{
    Controllers *controllers = controllers_open();
    if (SDL_NumJoysticks() > 0) {
        g_test_skip("a real controller is plugged in");
        controllers_free(controllers);
        return;
    }
    SDL_Joystick *first = plug_controller(), *second = plug_controller();
    read_controllers(controllers);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, TRUE);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX / 2 + 1);
    Controls controls = read_controllers(controllers);
    g_assert_cmphex(controls.pads[0].buttons, ==, 1 << PAD_A | 1 << PAD_UP);
    g_assert_cmphex(controls.pads[1].buttons, ==, 0);
    g_assert_cmpint(controls.pads[1].stick[0], ==, 50);

    SDL_JoystickClose(first);
    SDL_JoystickDetachVirtual(0);
    controls = read_controllers(controllers);
    g_assert_cmphex(controls.pads[0].buttons, ==, 0);
    g_assert_cmpint(controls.pads[1].stick[0], ==, 50);
    SDL_JoystickClose(second);
    controllers_free(controllers);
    SDL_Quit();
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/script/reads-scripts", reads_scripts);
    g_test_add_func("/script/names-faults", names_faults);
    g_test_add_func("/script/ports-carry-every-control", ports_carry_every_control);
    g_test_add_func("/script/follows-game-controllers", follows_game_controllers);
    return g_test_run();
}
