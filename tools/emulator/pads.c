#include "emulator/pads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGITAL_L_BIT = 15,
    ANALOGUE_MODE_BIT = 12,
    AXIS_MAX = 0xFFFF,
    STICK_OFFSET = 2,
    TRIGGERS_OFFSET = 6, /* Right first. */
    CONSOLE_RESET_BIT = 0,
};

const char *const pad_button_names[PAD_BUTTON_COUNT] = {
    "z", "y", "x", "r", "up", "down", "left", "right", "b", "c", "a", "start", "l", "switch",
};

static const gsize sizes[] = { [PAD_NONE] = 0, [PAD_DIGITAL] = 2, [PAD_3D] = 10 };

/* The 3D pad's buttons, from bit 0. */
static const PadButton order_3d[] = { PAD_UP, PAD_DOWN,  PAD_LEFT, PAD_RIGHT, PAD_B, PAD_C,
                                      PAD_A,  PAD_START, PAD_Z,    PAD_Y,     PAD_X };

/* The same for a Master System or Game Gear, where a pad is one byte. */
static const PadButton order_8_bit[] = { PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT,
                                         PAD_A,  PAD_B,    PAD_START };

Ports ports_for_players(guint players, PadKind kind)
{
    Ports ports = { .multitap = { players > 2, players > PADS_ON_MULTITAP + 1 } };
    for (guint i = 0; i < players; i++)
        ports.kinds[i] = kind;
    return ports;
}

guint ports_socket_count(const Ports *ports)
{
    return (ports->multitap[0] ? PADS_ON_MULTITAP : 1) +
           (ports->multitap[1] ? PADS_ON_MULTITAP : 1);
}

void pad_merge(Pad *pad, const Pad *other)
{
    pad->buttons |= other->buttons;
    for (int i = 0; i < 2; i++) {
        if (abs(other->stick[i]) > abs(pad->stick[i]))
            pad->stick[i] = other->stick[i];
        pad->triggers[i] = MAX(pad->triggers[i], other->triggers[i]);
    }
}

static void put_word(guint8 *bytes, guint value)
{
    bytes[0] = value;
    bytes[1] = value >> 8;
}

static guint get_word(const guint8 *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static guint bit(guint bits, guint number)
{
    return bits >> number & 1;
}

static void encode_3d(const Pad *pad, guint8 *bytes)
{
    guint word = (bit(pad->buttons, PAD_SWITCH) ^ 1) << ANALOGUE_MODE_BIT;
    for (guint i = 0; i < G_N_ELEMENTS(order_3d); i++)
        word |= bit(pad->buttons, order_3d[i]) << i;
    put_word(bytes, word);
    for (int i = 0; i < 2; i++) {
        int trigger = bit(pad->buttons, i ? PAD_R : PAD_L) ? PAD_FULL_SCALE : pad->triggers[i];
        put_word(bytes + STICK_OFFSET + 2 * i,
                 (pad->stick[i] + PAD_FULL_SCALE) * AXIS_MAX / (2 * PAD_FULL_SCALE));
        put_word(bytes + TRIGGERS_OFFSET + 2 * !i, trigger * AXIS_MAX / PAD_FULL_SCALE);
    }
}

static Pad decode_3d(const guint8 *bytes)
{
    guint word = get_word(bytes);
    Pad pad = { .buttons = (bit(word, ANALOGUE_MODE_BIT) ^ 1) << PAD_SWITCH };
    for (guint i = 0; i < G_N_ELEMENTS(order_3d); i++)
        pad.buttons |= bit(word, i) << order_3d[i];
    double scale = (double)PAD_FULL_SCALE / AXIS_MAX;
    for (int i = 0; i < 2; i++) {
        pad.stick[i] = lround(get_word(bytes + STICK_OFFSET + 2 * i) * 2 * scale) - PAD_FULL_SCALE;
        pad.triggers[i] = lround(get_word(bytes + TRIGGERS_OFFSET + 2 * !i) * scale);
    }
    return pad;
}

gsize controls_size(const Ports *ports)
{
    if (ports->console != CONSOLE_SATURN)
        return ports->console == CONSOLE_GAME_GEAR ? 1 : 2;
    gsize size = 1; /* The console's own buttons come last. */
    for (guint i = 0; i < PADS_MAX; i++)
        size += sizes[ports->kinds[i]];
    return size;
}

static void encode_8_bit(const Controls *controls, gsize pads, guint8 *bytes)
{
    memset(bytes, 0, pads);
    for (gsize pad = 0; pad < pads; pad++)
        for (guint i = 0; i < G_N_ELEMENTS(order_8_bit); i++)
            bytes[pad] |= bit(controls->pads[pad].buttons, order_8_bit[i]) << i;
}

static Controls decode_8_bit(gsize pads, const guint8 *bytes)
{
    Controls controls = { 0 };
    for (gsize pad = 0; pad < pads; pad++)
        for (guint i = 0; i < G_N_ELEMENTS(order_8_bit); i++)
            controls.pads[pad].buttons |= bit(bytes[pad], i) << order_8_bit[i];
    return controls;
}

void controls_encode(const Controls *controls, const Ports *ports, guint8 *bytes)
{
    if (ports->console != CONSOLE_SATURN) {
        encode_8_bit(controls, controls_size(ports), bytes);
        return;
    }
    for (guint i = 0; i < PADS_MAX; bytes += sizes[ports->kinds[i++]]) {
        guint buttons = controls->pads[i].buttons;
        if (ports->kinds[i] == PAD_DIGITAL)
            put_word(bytes, buttons % (1U << PAD_L) | bit(buttons, PAD_L) << DIGITAL_L_BIT);
        else if (ports->kinds[i] == PAD_3D)
            encode_3d(&controls->pads[i], bytes);
    }
    *bytes = controls->reset_button << CONSOLE_RESET_BIT;
}

Controls controls_decode(const Ports *ports, const guint8 *bytes)
{
    if (ports->console != CONSOLE_SATURN)
        return decode_8_bit(controls_size(ports), bytes);
    Controls controls = { 0 };
    for (guint i = 0; i < PADS_MAX; bytes += sizes[ports->kinds[i++]]) {
        if (ports->kinds[i] == PAD_DIGITAL)
            controls.pads[i].buttons =
                get_word(bytes) % (1U << PAD_L) | bit(get_word(bytes), DIGITAL_L_BIT) << PAD_L;
        else if (ports->kinds[i] == PAD_3D)
            controls.pads[i] = decode_3d(bytes);
    }
    controls.reset_button = bit(*bytes, CONSOLE_RESET_BIT);
    return controls;
}
