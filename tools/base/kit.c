#include "base/kit.h"

char *kit_path(const char *name)
{
    g_autofree char *executable = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(executable ? executable : ".");
    return g_build_filename(folder, "kit", name, NULL);
}
