#include <stdlib.h>

#include "base/file.h"
#include "base/kit.h"
#include "cli/commands.h"

int command_bios(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (!command_parse(argc, argv, NULL, 1, NULL, &error))
        return command_fail(error);
    g_autofree char *path = kit_path("boot.bin");
    g_autoptr(GBytes) rom = file_read(path, &error);
    if (!rom || !file_write(argv[1], g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), &error))
        return command_fail(error);
    g_print("Wrote Dione's boot ROM to %s.\n", argv[1]);
    return EXIT_SUCCESS;
}
