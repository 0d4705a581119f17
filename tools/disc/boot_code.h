/* Sega's boot code, which a retail BIOS demands of a disc and which users must supply. */
#pragma once

#include <glib.h>

#define BOOT_CODE_SHA256 "96b8ea48819cfa589f24c40aa149c224c420dccf38b730f00156efe25c9bbc8f"

/* Where the user's copy is kept, under $XDG_DATA_HOME. */
char *boot_code_path(void);

/* Sets *code to the user's copy, or to NULL if there is none. Fails if the copy is damaged.
 * `sha256` is BOOT_CODE_SHA256 outside tests. */
gboolean boot_code_load(const char *sha256, GBytes **code, GError **error);

/* Finds the code in an IP.BIN, .iso, .bin or .cue, and keeps it at boot_code_path(). */
gboolean boot_code_import(const char *path, const char *sha256, GError **error);

/* `code` has DN_DISC_BOOT_CODE_SIZE bytes. */
gboolean boot_code_matches(const guint8 *code, const char *sha256);
