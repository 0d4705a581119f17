/* base/pad_report.h: what the pads send. */
#pragma once

#include <dn/pad.h>
#include <stddef.h>

/** One pad at one moment, in bytes so that recordings are the same everywhere. Zero: no pad. */
typedef struct DnPadSample {
    uint8_t kind;
    uint8_t buttons[2]; /* DnButton bits, high byte first. */
    int8_t x, y;        /* +y is down. */
    uint8_t right_trigger, left_trigger;
} DnPadSample;

static inline uint16_t dn_pad_sample_buttons(const DnPadSample *sample)
{
    return (uint16_t)(sample->buttons[0] << 8 | sample->buttons[1]);
}

/** Decodes the SMPC's report on both ports. Returns how many of its bytes that took. */
size_t dn_pad_report_decode(const uint8_t *report, size_t size, DnPadSample samples[DN_PORT_COUNT]);

/** Moves `pad` on by one step, to the state of `sample`. */
void dn_pad_apply(DnPad *pad, const DnPadSample *sample);
