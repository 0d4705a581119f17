/* The host's end of format/mailbox.h. */
#pragma once

#include "emulator/live_memory.h"
#include "emulator/state.h"
#include "emulator/symbols.h"
#include "format/mailbox.h"

typedef struct Listener {
    DnMailbox mailbox; /* The latest copy, in the host's byte order; zero until a game runs. */
    guint32 frames_read;
} Listener;

/* Looks at the mailbox, and appends the new text to `log` and the new DnMailboxFrame records, which
 * end at number `frames_read` - 1, to `frames`. */
void listener_poll(Listener *listener, LiveMemory *memory, GString *log, GArray *frames);

/* The crash, in lines for the user. `symbols` may be NULL. */
char *listener_describe_crash(const Listener *listener, Symbols *symbols);

/* Where each CPU is, in lines for the user. */
char *listener_describe_whereabouts(const State *state, Symbols *symbols);
