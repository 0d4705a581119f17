/* What is plugged into the console, and what the players are doing with it. */
#pragma once

#include <glib.h>

enum {
    PADS_MAX = 12,
    PADS_ON_MULTITAP = 6,
    PAD_FULL_SCALE = 100,
};

typedef enum Console { CONSOLE_SATURN, CONSOLE_MASTER_SYSTEM, CONSOLE_GAME_GEAR } Console;

typedef enum PadKind { PAD_NONE, PAD_DIGITAL, PAD_3D } PadKind;

/* Bit numbers. The first twelve are in the order of Mednafen's digital pad. */
typedef enum PadButton {
    PAD_Z,
    PAD_Y,
    PAD_X,
    PAD_R,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
    PAD_B,
    PAD_C,
    PAD_A,
    PAD_START,
    PAD_L,
    PAD_SWITCH, /* Held: the 3D pad's switch is at "+", where it acts as a digital pad. */
    PAD_BUTTON_COUNT,
} PadButton;

typedef struct Pad {
    guint buttons;
    int stick[2];    /* Right and down, within PAD_FULL_SCALE of 0. */
    int triggers[2]; /* Left and right, from 0 to PAD_FULL_SCALE. */
} Pad;

/* Players are numbered through port 1's sockets, then port 2's. */
typedef struct Ports {
    gboolean multitap[2];
    PadKind kinds[PADS_MAX];
    Console console; /* On the 8-bit ones, A is button 1, B is 2, and Start is also Pause. */
} Ports;

typedef struct Controls {
    Pad pads[PADS_MAX];
    gboolean reset_button;
} Controls;

extern const char *const pad_button_names[PAD_BUTTON_COUNT];

/* One pad of `kind` for each player, with as few multitaps as will do. */
Ports ports_for_players(guint players, PadKind kind);

guint ports_socket_count(const Ports *ports);

/* Adds what `other` presses or moves. */
void pad_merge(Pad *pad, const Pad *other);

/* To and from the bytes of Mednafen's ports. */
gsize controls_size(const Ports *ports);
void controls_encode(const Controls *controls, const Ports *ports, guint8 *bytes);
Controls controls_decode(const Ports *ports, const guint8 *bytes);
