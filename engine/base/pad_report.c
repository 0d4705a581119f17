#include "base/pad_report.h"

#include <string.h>

enum {
    ID_DIGITAL = 0x02,
    ID_3D = 0x16,
    ID_WITHOUT_DATA = 0xF0, /* And above. */
    COUNT_MASK = 0x0F,      /* Of a port's sockets, and of a device's bytes. */
    STICK_CENTRE = 128,
    STICK_DEAD_ZONE = 12,
    STICK_TRAVEL = 127 - STICK_DEAD_ZONE,
};

static void decode_device(uint8_t id, const uint8_t *data, DnPadSample *sample)
{
    sample->kind = id == ID_3D ? DN_PAD_3D : DN_PAD_DIGITAL;
    sample->buttons[0] = (uint8_t)~data[0];
    sample->buttons[1] = (uint8_t)(~data[1] & DN_BUTTON_ANY);
    if (id == ID_3D) {
        sample->x = (int8_t)(data[2] - STICK_CENTRE);
        sample->y = (int8_t)(data[3] - STICK_CENTRE);
        sample->right_trigger = data[4];
        sample->left_trigger = data[5];
    }
}

size_t dn_pad_report_decode(const uint8_t *report, size_t size, DnPadSample samples[DN_PORT_COUNT])
{
    memset(samples, 0, DN_PORT_COUNT * sizeof *samples);
    size_t next = 0;
    for (int port = DN_PORT_1; port <= DN_PORT_2 && next < size; port++) {
        int sockets = report[next++] & COUNT_MASK;
        for (int socket = 0; socket < sockets && next < size; socket++) {
            uint8_t id = report[next++];
            const uint8_t *data = report + next;
            next += id >= ID_WITHOUT_DATA ? 0 : id & COUNT_MASK;
            int slot = DN_PORT_TAP(port, socket);
            if ((id == ID_DIGITAL || id == ID_3D) && slot < DN_PORT_COUNT && next <= size)
                decode_device(id, data, &samples[slot]);
        }
    }
    return next < size ? next : size;
}

static DnFixed axis(int stick, uint16_t held, DnButton less, DnButton more)
{
    int travel = dn_abs(stick) - STICK_DEAD_ZONE;
    if (travel <= 0)
        return (held & more ? DN_FIXED_ONE : 0) - (held & less ? DN_FIXED_ONE : 0);
    DnFixed value = dn_min(travel * (DN_FIXED_ONE / STICK_TRAVEL + 1), DN_FIXED_ONE);
    return stick < 0 ? -value : value;
}

static DnFixed trigger(const DnPadSample *sample, uint8_t pressure, bool held)
{
    if (sample->kind != DN_PAD_3D)
        return held ? DN_FIXED_ONE : 0;
    return pressure * 0x101 + (pressure >> 7);
}

void dn_pad_apply(DnPad *pad, const DnPadSample *sample)
{
    uint16_t held = dn_pad_sample_buttons(sample);
    pad->pressed = held & ~pad->held;
    pad->released = pad->held & ~held;
    pad->held = held;
    pad->plugged = pad->kind == DN_PAD_NONE && sample->kind != DN_PAD_NONE;
    pad->unplugged = pad->kind != DN_PAD_NONE && sample->kind == DN_PAD_NONE;
    pad->kind = sample->kind;
    pad->x = axis(sample->x, held, DN_BUTTON_LEFT, DN_BUTTON_RIGHT);
    pad->y = axis(-sample->y, held, DN_BUTTON_DOWN, DN_BUTTON_UP);
    pad->left_trigger = trigger(sample, sample->left_trigger, held & DN_BUTTON_L);
    pad->right_trigger = trigger(sample, sample->right_trigger, held & DN_BUTTON_R);
}
