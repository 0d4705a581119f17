/* Errors for users: each names the file, the cause and the fix. */
#pragma once

#include <glib.h>

#define DIONE_ERROR g_quark_from_static_string("dione")

/* Sets "PATH: error: MESSAGE", or "PATH:LINE: ..." for a line above 0. Returns FALSE. */
gboolean fail_at(GError **error, const char *path, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

#define fail(error, path, ...) fail_at(error, path, 0, __VA_ARGS__)
