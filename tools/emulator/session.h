/* A run in progress, as run.c and its helpers share it. */
#pragma once

#include "emulator/capture.h"
#include "emulator/controllers.h"
#include "emulator/listener.h"
#include "emulator/movie.h"
#include "emulator/profile.h"
#include "emulator/run.h"
#include "emulator/server.h"
#include "emulator/vdp1_list.h"

typedef struct Watch {
    char *expression, *value;
} Watch;

typedef struct Session {
    const RunDesc *desc;
    Run *run;
    Settings settings;
    Machine *machine;
    Symbols *symbols; /* NULL without an ELF. */
    Listener listener;
    gboolean counting, over;

    Script *script;
    guint actions_done;
    Controls scripted, keyboard, previous;
    Controllers *controllers;
    GArray *watches; /* Of Watch. */
    guint shots_developed;

    guint32 lists_seen;
    Vdp1Time list_times[DN_MAILBOX_FRAMES]; /* By frame number, as the mailbox's frames. */
    Profile *profile;

    Server *server;
    guint doubt_until; /* The field up to which a crash may be the last reload's fault. */

    Movie *movie;
    VideoMode movie_mode;
    guint first_captured; /* The machine's first field that counts. */

    guint pause_at_frame; /* For the debugger; G_MAXUINT while running free. */
} Session;

/* results.c */
Run *run_new(void);

/* run.c */
void session_print(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean session_change_ports(Session *session, const Ports *ports, GError **error);

/* actions.c */
gboolean session_check_script(Session *session, GError **error);
gboolean session_do_due_actions(Session *session, GError **error);
void session_report_watches(Session *session);
GArray *session_read_list(Session *session, guint8 *vram);

/* reload.c: serves the game, if the run has an edition. Call after each field. */
gboolean session_reload(Session *session, GError **error);

/* recording.c */
gboolean session_take_shot(Session *session, const char *path, GError **error);
gboolean session_develop_shots(Session *session, GError **error);
gboolean session_start_recording(Session *session, GError **error);
gboolean session_collect_recording(Session *session, GError **error); /* Stops the machine. */

/* debugger.c: takes commands if the game is paused, or the user asks for a pause. */
void session_debug(Session *session);
