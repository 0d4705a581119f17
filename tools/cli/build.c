#include <stdlib.h>

#include "cli/commands.h"

int command_build(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    static BuildRequest request;
    if (!command_parse(argc, argv, NULL, 0, &request, &error))
        return command_fail(error);
    g_autoptr(BuildResult) result = build_game(&request, &error);
    if (!result)
        return command_fail(error);
    g_print("%s", result->report);
    return EXIT_SUCCESS;
}
