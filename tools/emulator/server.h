/*
 * Serves a game its scenes from the PC in place of the disc, and replaces assets while it runs.
 * Each part of an asset gets room to grow, so that pointers to it stay good.
 */
#pragma once

#include "disc/edition.h"
#include "emulator/machine.h"
#include "format/mailbox.h"

typedef struct Server Server;

Server *server_new(Edition *edition);
void server_free(Server *server);

/* Goes on to a later edition. Returns NULL, or as a new string why the game must restart instead.
 */
char *server_change(Server *server, Edition *edition);

/* Call after each field, with the mailbox as it was then. Adds to `replaced` the names of loaded
 * assets that it replaced. */
gboolean server_answer(Server *server, Machine *machine, const DnMailboxAssets *mailbox,
                       GString *replaced, GError **error);
