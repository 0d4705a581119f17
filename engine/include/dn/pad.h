/*
 * dn/pad.h: controllers. The state changes only from one simulation step to the next, and no
 * press is lost between steps. Master SH-2 only.
 */
#pragma once

#include <dn/fixed.h>
#include <stdbool.h>

/** The bits are in the order in which the pad sends them. */
typedef enum DnButton {
    DN_BUTTON_L = 1 << 3,
    DN_BUTTON_Z = 1 << 4,
    DN_BUTTON_Y = 1 << 5,
    DN_BUTTON_X = 1 << 6,
    DN_BUTTON_R = 1 << 7,
    DN_BUTTON_B = 1 << 8,
    DN_BUTTON_C = 1 << 9,
    DN_BUTTON_A = 1 << 10,
    DN_BUTTON_START = 1 << 11,
    DN_BUTTON_UP = 1 << 12,
    DN_BUTTON_DOWN = 1 << 13,
    DN_BUTTON_LEFT = 1 << 14,
    DN_BUTTON_RIGHT = 1 << 15,
    DN_BUTTON_ANY = 0xFFF8,
} DnButton;

typedef enum DnPadKind {
    DN_PAD_NONE,    /* Nothing, or a device that is not a pad. */
    DN_PAD_DIGITAL, /* Also a 3D pad whose switch is at +. */
    DN_PAD_3D,
} DnPadKind;

/** A place to plug a pad. A multitap's first socket counts as the port itself. */
typedef enum DnPort { DN_PORT_1, DN_PORT_2, DN_PORT_COUNT = 12 } DnPort;

/** Socket 0 to 5 of the multitap in DN_PORT_1 or DN_PORT_2. */
#define DN_PORT_TAP(port, socket) ((DnPort)((port) + 2 * (socket)))

typedef struct DnPad {
    uint16_t held;     /* DnButton bits that are down. */
    uint16_t pressed;  /* Went down at this step. */
    uint16_t released; /* Came up at this step; unplugging releases everything. */
    uint8_t kind;      /* DnPadKind. */
    bool plugged;      /* Arrived at this step. */
    bool unplugged;    /* Left at this step. */
    DnFixed x, y;      /* -1 to 1, +x right, +y up: the stick past its dead zone, else the D-pad. */
    DnFixed left_trigger, right_trigger; /* 0 to 1; a digital pad gives only the ends. */
} DnPad;

/** Never NULL: an empty port reads as a pad at rest. The pointer stays valid. */
const DnPad *dn_pad(DnPort port);

/** The same, but never from a replay: what the player is doing while a demo runs. */
const DnPad *dn_pad_live(DnPort port);

/**
 * Says what A+B+C+Start on any pad does. Sega's standard is to return to the title, and from the
 * title to leave for the console's CD player, which NULL, the default, does. `handler` is called
 * at the start of a step.
 */
void dn_input_on_reset_chord(void (*handler)(void));

/** Takes the next step's input. The frame loop calls it for each simulation step. */
void dn_input_step(void);
