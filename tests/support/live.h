/* A program that runs on while a test types to it and reads what it prints. */
#pragma once

#include <gio/gio.h>

typedef struct Live {
    GSubprocess *process;
    GDataInputStream *output; /* Both of its streams. */
} Live;

Live live_start(GSubprocessLauncher *launcher, const char *const *arguments);

/* Reads up to the first line that has `part`, which must come. */
void live_await(const Live *live, const char *part);

/* Waits for its end, and returns its status as a shell would report it. */
int live_finish(const Live *live);
