#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "cli/commands.h"
#include "format/bios.h"

/* An emulator's firmware folder may hold the only copy of the user's own. */
static gboolean spares_other_bios(const char *path, GError **error)
{
    g_autoptr(GBytes) old = file_read(path, NULL);
    return !old || g_bytes_get_size(old) != DN_BIOS_SIZE ||
           memmem(g_bytes_get_data(old, NULL), DN_BIOS_SIZE, DN_BIOS_SIGNATURE,
                  sizeof DN_BIOS_SIGNATURE) ||
           fail(error, path, "looks like another BIOS, which would be lost; choose another name");
}

int command_bios(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    if (!command_parse(argc, argv, NULL, 1, NULL, &error) || !spares_other_bios(argv[1], &error))
        return command_fail(error);
    g_autofree char *path = kit_path("boot.bin");
    g_autoptr(GBytes) rom = file_read(path, &error);
    if (!rom || !file_write(argv[1], g_bytes_get_data(rom, NULL), g_bytes_get_size(rom), &error))
        return command_fail(error);
    g_print("Wrote Dione's boot ROM to %s.\n", argv[1]);
    return EXIT_SUCCESS;
}
