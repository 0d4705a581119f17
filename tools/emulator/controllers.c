#include "emulator/controllers.h"

#include <SDL.h>

enum {
    DEAD_ZONE = 12, /* Percent. */
    AS_BUTTON = 50, /* How far a stick or trigger goes before a digital pad feels it. */
};

struct Controllers {
    SDL_GameController *players[PADS_MAX];
};

/* A, B and C along the bottom and right, X, Y and Z along the top and left. */
static const struct {
    SDL_GameControllerButton from;
    PadButton to;
} button_map[] = {
    { SDL_CONTROLLER_BUTTON_A, PAD_A },
    { SDL_CONTROLLER_BUTTON_B, PAD_B },
    { SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, PAD_C },
    { SDL_CONTROLLER_BUTTON_X, PAD_X },
    { SDL_CONTROLLER_BUTTON_Y, PAD_Y },
    { SDL_CONTROLLER_BUTTON_LEFTSHOULDER, PAD_Z },
    { SDL_CONTROLLER_BUTTON_START, PAD_START },
    { SDL_CONTROLLER_BUTTON_DPAD_UP, PAD_UP },
    { SDL_CONTROLLER_BUTTON_DPAD_DOWN, PAD_DOWN },
    { SDL_CONTROLLER_BUTTON_DPAD_LEFT, PAD_LEFT },
    { SDL_CONTROLLER_BUTTON_DPAD_RIGHT, PAD_RIGHT },
};

Controllers *controllers_open(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); /* The window is Mednafen's. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); /* If it fails, there are just no controllers. */
    return g_new0(Controllers, 1);
}

void controllers_free(Controllers *controllers)
{
    for (int i = 0; i < PADS_MAX; i++)
        g_clear_pointer(&controllers->players[i], SDL_GameControllerClose);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    g_free(controllers);
}

static void follow_plugging(Controllers *controllers)
{
    SDL_GameController **players = controllers->players;
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    for (int i = 0; i < PADS_MAX; i++)
        if (players[i] && !SDL_GameControllerGetAttached(players[i]))
            g_clear_pointer(&players[i], SDL_GameControllerClose);
    for (int device = 0, player = 0; device < SDL_NumJoysticks(); device++) {
        while (player < PADS_MAX && players[player])
            player++;
        if (player < PADS_MAX && SDL_IsGameController(device) &&
            !SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)))
            players[player] = SDL_GameControllerOpen(device);
    }
}

static int read_axis(SDL_GameController *controller, SDL_GameControllerAxis axis)
{
    int percent =
        SDL_GameControllerGetAxis(controller, axis) * PAD_FULL_SCALE / SDL_JOYSTICK_AXIS_MAX;
    return ABS(percent) < DEAD_ZONE ? 0 : percent;
}

static Pad read_pad(SDL_GameController *controller, PadKind kind)
{
    Pad pad = {
        .stick = { read_axis(controller, SDL_CONTROLLER_AXIS_LEFTX),
                   read_axis(controller, SDL_CONTROLLER_AXIS_LEFTY) },
        .triggers = { read_axis(controller, SDL_CONTROLLER_AXIS_TRIGGERLEFT),
                      read_axis(controller, SDL_CONTROLLER_AXIS_TRIGGERRIGHT) },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(button_map); i++)
        pad.buttons |= SDL_GameControllerGetButton(controller, button_map[i].from)
                       << button_map[i].to;
    if (kind == PAD_3D)
        return pad;
    return (Pad){
        .buttons = pad.buttons | (pad.stick[0] < -AS_BUTTON) << PAD_LEFT |
                   (pad.stick[0] > AS_BUTTON) << PAD_RIGHT | (pad.stick[1] < -AS_BUTTON) << PAD_UP |
                   (pad.stick[1] > AS_BUTTON) << PAD_DOWN | (pad.triggers[0] > AS_BUTTON) << PAD_L |
                   (pad.triggers[1] > AS_BUTTON) << PAD_R,
    };
}

void controllers_read(Controllers *controllers, const Ports *ports, Controls *controls)
{
    follow_plugging(controllers);
    for (int i = 0; i < PADS_MAX; i++) {
        if (controllers->players[i] && ports->kinds[i] != PAD_NONE) {
            Pad pad = read_pad(controllers->players[i], ports->kinds[i]);
            pad_merge(&controls->pads[i], &pad);
        }
    }
}
