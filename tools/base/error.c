#include "base/error.h"

gboolean fail_at(GError **error, const char *path, guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (line > 0)
        g_set_error(error, DIONE_ERROR, 0, "%s:%u: error: %s", path, line, message);
    else
        g_set_error(error, DIONE_ERROR, 0, "%s: error: %s", path, message);
    return FALSE;
}
