/* A Mednafen process in a private home. It cannot outlive the thread that started it. */
#pragma once

#include "emulator/settings.h"

typedef struct Process {
    GPid id;    /* 0 once it has ended. */
    int status; /* From waitpid. */
    char *home;
} Process;

/* Starts Mednafen as a netplay client of `port` on this machine. */
Process *process_start(const Settings *settings, guint16 port, GError **error);

gboolean process_is_running(Process *process);

/* Asks it to finish its files and leave; `at_once` gives it no chance to. */
void process_stop(Process *process, gboolean at_once);

/* For a process that broke off: stops it, and reports why from its output. Returns FALSE. */
gboolean process_fail(Process *process, GError **error);

char *process_movie_path(const Process *process);

/* Kills it if need be, and removes its home. */
void process_free(Process *process);
