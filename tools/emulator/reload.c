/* Keeps a running game up to date with its files. */
#include "emulator/session.h"

enum { DOUBTFUL_FIELDS = 120 };

gboolean session_reload(Session *session, GError **error)
{
    const RunDesc *desc = session->desc;
    Run *run = session->run;
    if (!session->server || run->outdated)
        return TRUE;
    if (run->end == RUN_CRASHED && run->fields < session->doubt_until) {
        run->outdated = g_strdup("it could not go on with the new assets");
        return TRUE;
    }
    Edition *edition = desc->poll_edition(desc->watcher);
    if (edition)
        run->outdated = run->end == RUN_CRASHED ? g_strdup("its files changed after it crashed")
                                                : server_change(session->server, edition);
    if (run->outdated || !session->listener.mailbox.magic)
        return TRUE;

    g_autoptr(GString) replaced = g_string_new(NULL);
    if (!server_answer(session->server, session->machine, &session->listener.mailbox.assets,
                       replaced, error))
        return FALSE;
    if (replaced->len > 0) {
        session->doubt_until = run->fields + DOUBTFUL_FIELDS;
        desc->on_reload(replaced->str);
    }
    return TRUE;
}
