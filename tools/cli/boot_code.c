#include <stdlib.h>

#include "cli/commands.h"
#include "disc/boot_code.h"

int command_boot_code(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (!command_parse(argc, argv, NULL, 1, NULL, &error) ||
        !boot_code_import(argv[1], BOOT_CODE_SHA256, &error))
        return command_fail(error);
    g_autofree char *path = boot_code_path();
    g_print("Kept Sega's boot code in %s.\nDiscs built from now on carry it.\n", path);
    return EXIT_SUCCESS;
}
