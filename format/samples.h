/* The profiler's samples, which lie behind the mailbox. Plain defines, for assembly too. */
#pragma once

#define DN_SAMPLES_ADDRESS 0x06003500
#define DN_SAMPLES_WANTED 0x50524F46 /* "PROF" */
#define DN_SAMPLES_RING_SIZE 256
#define DN_SAMPLES_CYCLES_PER_TICK 256

/* Sample n is followed by a wait of this many ticks, uneven so as not to keep step with a loop. */
#define DN_SAMPLES_LEAST_TICKS 12
#define DN_SAMPLES_TICKS_MASK 7
#define DN_SAMPLES_TICKS(n) (DN_SAMPLES_LEAST_TICKS + ((n)&DN_SAMPLES_TICKS_MASK))

#ifndef __ASSEMBLER__
#include "format/mailbox.h"

typedef struct DnSampleRing {
    uint32_t written;                   /* Ever; sample n is at n % size. */
    uint8_t late[DN_SAMPLES_RING_SIZE]; /* Ticks for which masking or DMA held the sample back. */
    uint32_t pc[DN_SAMPLES_RING_SIZE];
} DnSampleRing;

typedef struct DnSamples {
    uint32_t wanted; /* The host stores DN_SAMPLES_WANTED before the program starts. */
    DnSampleRing cpus[2];
} DnSamples;

_Static_assert(DN_MAILBOX_ADDRESS + sizeof(DnMailbox) <= DN_SAMPLES_ADDRESS, "after the mailbox");
_Static_assert(DN_SAMPLES_ADDRESS + sizeof(DnSamples) <= DN_MAILBOX_ADDRESS + DN_MAILBOX_SIZE,
               "before the program");
#endif
