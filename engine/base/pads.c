#include "base/pads.h"

#include <dn/assert.h>
#include <string.h>

enum { RESET_CHORD = DN_BUTTON_A | DN_BUTTON_B | DN_BUTTON_C | DN_BUTTON_START };

/* What has happened to a pad since the last step. */
typedef struct Latch {
    DnPadSample latest;
    uint16_t unreported_presses;
    uint16_t seen_up;
} Latch;

static Latch latches[DN_PORT_COUNT];
static DnPadSample live_samples[DN_PORT_COUNT], game_samples[DN_PORT_COUNT];
static DnPad live_pads[DN_PORT_COUNT], game_pads[DN_PORT_COUNT];
static DnPadFilter filter;

/* No later port has ever had a pad, so most games pay for one or two. */
static int live_count, game_count;

/* After a report a button may still have to be released, pressed, released, and lose its edge. */
enum { STEPS_TO_SETTLE = 4 };
static int unsettled_steps;

size_t dn_pads_receive(const uint8_t *report, size_t size)
{
    DnPadSample samples[DN_PORT_COUNT];
    size_t used = dn_pad_report_decode(report, size, samples);
    for (int port = live_count; port < DN_PORT_COUNT; port++)
        live_count = samples[port].kind == DN_PAD_NONE ? live_count : port + 1;
    for (int port = 0; port < live_count; port++) {
        Latch *latch = &latches[port];
        uint16_t buttons = dn_pad_sample_buttons(&samples[port]);
        latch->unreported_presses |= buttons & ~dn_pad_sample_buttons(&latch->latest);
        latch->seen_up |= ~buttons;
        if (samples[port].kind == DN_PAD_NONE)
            latch->unreported_presses = 0;
        latch->latest = samples[port];
    }
    unsettled_steps = STEPS_TO_SETTLE;
    return used;
}

/* A button changes at most once a step; a change that must wait is shown at the next. */
bool dn_pads_sample(void)
{
    if (unsettled_steps == 0)
        return filter != NULL;
    unsettled_steps--;
    for (int port = 0; port < live_count; port++) {
        Latch *latch = &latches[port];
        uint16_t before = dn_pad_sample_buttons(&live_samples[port]);
        uint16_t held = (before & ~latch->seen_up) | (~before & latch->unreported_presses);
        latch->unreported_presses &= before;
        latch->seen_up = ~dn_pad_sample_buttons(&latch->latest);

        live_samples[port] = latch->latest;
        live_samples[port].buttons[0] = (uint8_t)(held >> 8);
        live_samples[port].buttons[1] = (uint8_t)held;
    }
    return true;
}

void dn_pads_advance(void)
{
    int count = live_count;
    for (int port = 0; port < count; port++)
        dn_pad_apply(&live_pads[port], &live_samples[port]);

    game_count = filter ? DN_PORT_COUNT : dn_max(game_count, count);
    memcpy(game_samples, live_samples, game_count * sizeof *game_samples);
    if (filter)
        filter(game_samples);
    for (int port = 0; port < game_count; port++) {
        DnPad *pad = &game_pads[port];
        /* A replay fills all twelve ports, mostly with nothing. */
        if (game_samples[port].kind != DN_PAD_NONE || pad->kind != DN_PAD_NONE || pad->unplugged)
            dn_pad_apply(pad, &game_samples[port]);
    }
}

bool dn_pads_reset_chord(void)
{
    for (int port = 0; port < live_count; port++) {
        const DnPad *pad = &live_pads[port];
        if ((pad->held & RESET_CHORD) == RESET_CHORD && pad->pressed & RESET_CHORD)
            return true;
    }
    return false;
}

void dn_pads_set_filter(DnPadFilter new_filter)
{
    filter = new_filter;
    unsettled_steps = STEPS_TO_SETTLE;
}

const DnPadSample *dn_pads_samples(void)
{
    return game_samples;
}

void dn_pads_force(const DnPadSample samples[DN_PORT_COUNT])
{
    game_count = DN_PORT_COUNT;
    for (int port = 0; port < DN_PORT_COUNT; port++) {
        game_samples[port] = samples[port];
        /* The second time leaves no edges. */
        dn_pad_apply(&game_pads[port], &samples[port]);
        dn_pad_apply(&game_pads[port], &samples[port]);
    }
}

const DnPad *dn_pad(DnPort port)
{
    DN_ASSERT((unsigned)port < DN_PORT_COUNT);
    return &game_pads[port];
}

const DnPad *dn_pad_live(DnPort port)
{
    DN_ASSERT((unsigned)port < DN_PORT_COUNT);
    return &live_pads[port];
}
