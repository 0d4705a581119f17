/* The server's side of Mednafen's netplay protocol, which makes it run one field at a time and
 * wait in between. Calls return FALSE or NULL once Mednafen has gone. */
#pragma once

#include <glib.h>

typedef struct Netplay Netplay;

/* Listens on a free port of 127.0.0.1. `input_size` is the bytes of all ports together. */
Netplay *netplay_new(gsize input_size, GError **error);
guint16 netplay_port(const Netplay *netplay);
void netplay_free(Netplay *netplay);

/* Waits a few milliseconds for Mednafen to connect. */
gboolean netplay_is_called(Netplay *netplay);
gboolean netplay_accept(Netplay *netplay);

/* Runs a field with `input`, then replaces `input` with what the keyboard says. `hurry` lets
 * Mednafen skip the picture and not wait for the sound card. */
gboolean netplay_run_field(Netplay *netplay, guint8 *input, gboolean hurry);

/* States are a little-endian size and zlib data. */
GBytes *netplay_save_state(Netplay *netplay);
gboolean netplay_load_state(Netplay *netplay, GBytes *state);

gboolean netplay_set_tray(Netplay *netplay, gboolean open);
