/* Runs a disc in Mednafen: the runner behind `dione run`, `dione bench` and the console tests.
 *
 * Fields are counted from the game's first frame, so booting and loading cost none. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <signal.h>
#include <stdio.h>

#include "disc/edition.h"
#include "emulator/script.h"
#include "emulator/state.h"
#include "format/mailbox.h"

/* Counting starts anyway after this many fields without a program, or without its first frame. */
enum { RUN_BOOT_PATIENCE = 1800, RUN_LOAD_PATIENCE = 900 };

typedef struct Run Run;

typedef enum Stereo { STEREO_OFF, STEREO_PAIR, STEREO_ANAGLYPH } Stereo;

/* Zero means the default. */
typedef struct RunDesc {
    const char *cue;
    const char *rom; /* Instead of a disc: a .sms or .gg file. See emulator/cartridge.h. */
    const char *elf; /* For crashes, variables and profiles. Without it, counting starts at once. */
    const char *bios; /* Default: Dione's boot ROM. */
    gboolean pal, window;
    guint players; /* Default: 2. */
    gboolean analogue_pads;

    guint fields;        /* Default: until the game exits or crashes, or the window is closed. */
    gboolean from_start; /* Count from the program's start, for one that shows no frames. */
    Script *script;      /* The debugger adds to it. */
    const char *saves;   /* The backup memory's file. Default: empty memory, forgotten after. */

    /* Asked after each field: TRUE ends the run. It gets `data`. */
    gboolean (*is_done)(const Run *run, const void *data);
    const void *data;

    /* Serve scenes from this, the disc's own edition, and after each field ask for a later one. */
    Edition *edition;
    Edition *(*poll_edition)(void *watcher); /* NULL until there is one. */
    void *watcher;
    void (*on_reload)(const char *names); /* Told which assets were replaced. */

    FILE *output;                       /* Gets the log, and what scripts print, as it happens. */
    FILE *debugger;                     /* Pause at field 0, and take commands from here. */
    void (*on_crash)(const char *text); /* Told at once, as a window stays open after a crash. */

    gboolean shot;     /* Add a shot of the end to the script's. */
    Stereo stereo;     /* Shots show both eyes of a ROM for the 3D glasses. */
    gboolean sound;    /* Keep the sound. */
    gboolean state;    /* Keep the console's final state. */
    gboolean estimate; /* Work out each frame's VDP1 time from its list. */
    gboolean profile;
    const char *movie; /* Where to write a movie. */
    const char *trace; /* Where to write the profile's timeline. */
} RunDesc;

typedef enum RunEnd { RUN_STOPPED, RUN_EXITED, RUN_CRASHED } RunEnd;

typedef struct RunFrame {
    DnMailboxFrame stats;
    guint field;          /* When it appeared. */
    guint32 vdp1_model;   /* With `estimate`: our model of stats.vdp1_cycles, */
    guint32 vdp1_console; /* and the estimate for a console. 0 if the list was not seen. */
} RunFrame;

typedef struct Shot {
    guint field;
    char *path; /* As the script gave it; the runner has written the file. May be NULL. */
    GdkPixbuf *picture;
    GBytes *state; /* The console just before it, for state_unpack(). */
} Shot;

struct Run {
    RunEnd end;
    int exit_status;
    char *crash;    /* Lines for the user. */
    char *stall;    /* If it was stopped long after its last frame: where the CPUs were. */
    char *outdated; /* If it was stopped so that a later edition can start afresh: why. */
    guint fields;
    guint boot_fields, load_fields; /* Up to the program's start; from there to field 0. */

    GString *log;
    GArray *frames;                           /* Of RunFrame. */
    char *counter_names[DN_MAILBOX_COUNTERS]; /* NULL where unused. */
    GArray *shots;                            /* Of Shot. */
    GString *input;                           /* A script that repeats what the players did. */
    GArray *sound; /* Of gint16: left and right at 44,100 Hz, from field 0. */
    char *profile; /* The table. */
    State *state;  /* A cartridge's is always there, and is new after each field. */
    Console console;
};

/* Fails only if the run could not be made: a crash is a result. */
Run *run_disc(const RunDesc *desc, GError **error);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Makes Ctrl+C and the like end runs in good order, and set `run_interrupted` to the signal. A
 * second one ends the program. */
void run_catch_signals(void);
extern volatile sig_atomic_t run_interrupted;

static inline const RunFrame *run_frame(const Run *run, guint index)
{
    return &g_array_index(run->frames, RunFrame, index);
}

/* The index into DnMailboxFrame.counters, or -1. */
int run_counter(const Run *run, const char *name);

gboolean run_write_stats(const Run *run, const char *path, GError **error);
gboolean run_write_sound(const Run *run, const char *path, GError **error);
gboolean shot_write(const Shot *shot, const char *path, GError **error);
