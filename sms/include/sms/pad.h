/* sms/pad.h: the pads, as sms_frame_end() last read them. */
#pragma once

#include <stdint.h>

#define SMS_PAD_UP 0x01
#define SMS_PAD_DOWN 0x02
#define SMS_PAD_LEFT 0x04
#define SMS_PAD_RIGHT 0x08
#define SMS_PAD_1 0x10
#define SMS_PAD_2 0x20
/* On pad 0: a Game Gear's Start, or a Master System's Pause, which is held for one update only. */
#define SMS_PAD_START 0x80

typedef struct SmsPad {
    uint8_t held;
    uint8_t pressed; /* Held now, and not in the update before. */
} SmsPad;

/* A Game Gear has only the first. Read only. */
extern SmsPad sms_pads[2];
