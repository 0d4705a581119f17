/* The mailbox: how a running game reports to `dione run`.
 *
 * It lies where the disc's header was loaded, which is free once the program starts, so it costs
 * no RAM. The host looks at it between any two fields. The game only stores to it (the cache
 * writes through); each counter is stored after the data that it announces. */
#pragma once

#include <stdint.h>

#define DN_MAILBOX_ADDRESS 0x06002000U
#define DN_MAILBOX_MAGIC 0x444E4D31U /* "DNM1" */

enum {
    DN_MAILBOX_SIZE = 0x2000,
    DN_MAILBOX_LOG_SIZE = 4096, /* A power of two, as is the next. */
    DN_MAILBOX_FRAMES = 8,
    DN_MAILBOX_COUNTERS = 8,
    DN_MAILBOX_COUNTER_NAME_SIZE = 24,
};

typedef enum DnMailboxState {
    DN_MAILBOX_RUNNING,
    DN_MAILBOX_EXITED,  /* exit_status is valid. */
    DN_MAILBOX_CRASHED, /* crash is valid. Set it once the crash screen is up, for --shot. */
} DnMailboxState;

typedef struct DnMailboxCrash {
    uint32_t cpu;    /* 0 master, 1 slave. */
    uint32_t vector; /* The CPU exception; 0 for a failed assertion or check. */
    uint32_t pc;     /* As the exception stacked it; for an assertion, the return address. */
    uint32_t pr, sr;
    uint32_t r[16];
    uint32_t line;     /* 0: the host finds file and line from pc. */
    char file[128];    /* Texts end with a zero. */
    char function[64]; /* Empty: the host finds it from pc. */
    char message[256]; /* The cause, in words. */
} DnMailboxCrash;

/* One row of --stats. Cycles are the SH-2's, and exclude waiting. */
typedef struct DnMailboxFrame {
    uint32_t fields; /* How long the frame before this one stayed on the screen. */
    uint32_t quads;
    uint32_t master_cycles, slave_cycles, vdp1_cycles;
    int32_t counters[DN_MAILBOX_COUNTERS];
} DnMailboxFrame;

typedef enum DnAssetsQuestion {
    DN_ASK_NOTHING, /* The host stores this when it has answered. */
    DN_ASK_SIZES,   /* Of `scene`, which is about to replace the last one. */
    DN_ASK_SCENE,   /* To be loaded into `images` and the chips. */
    DN_ASK_CHANGES, /* The game is between frames: replace what is stale. */
} DnAssetsQuestion;

/* How `dione run --watch` serves scenes in place of the disc. */
typedef struct DnMailboxAssets {
    uint32_t served, stale; /* Set by the host. */
    uint32_t question, scene, images[2];
    uint32_t ram_size[2], vdp1_free_end; /* The answer to DN_ASK_SIZES, as in DnBundle. */
} DnMailboxAssets;

typedef struct DnMailbox {
    uint32_t magic; /* Start-up clears all the rest, then stores this. */
    uint32_t state; /* DnMailboxState. */
    int32_t exit_status;

    /* Bytes ever logged and ever taken; byte n is log[n % size]. Only the host stores log_read, so
     * read it uncached. A writer that finds the ring full waits for it to move; if three fields
     * pass instead, nobody is listening, and it need never wait again. */
    uint32_t log_written, log_read;

    /* Frames ever shown; frame n is frames[n % size]. The first one starts the --fields count. */
    uint32_t frames_written;

    /* The VDP1 lists ever sent (frame n's makes it n + 1), and where the latest can be read whole:
     * its image in work RAM while it is on its way, and then VRAM. */
    uint32_t lists_sent, list_address;

    DnMailboxAssets assets;

    DnMailboxFrame frames[DN_MAILBOX_FRAMES];
    /* Columns of --stats; one with an empty name is unused. */
    char counter_names[DN_MAILBOX_COUNTERS][DN_MAILBOX_COUNTER_NAME_SIZE];
    DnMailboxCrash crash;
    char log[DN_MAILBOX_LOG_SIZE];
} DnMailbox;

_Static_assert(sizeof(DnMailbox) <= DN_MAILBOX_SIZE, "the mailbox must end before the program");
