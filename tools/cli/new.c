#include <stdlib.h>

#include "cli/commands.h"
#include "project/template.h"

int command_new(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = NULL;
    const GOptionEntry entries[] = {
        { "template", 0, 0, G_OPTION_ARG_FILENAME, &name, "Start from this template (default: 3d)",
          "NAME" },
        { 0 },
    };
    if (!command_parse(argc, argv, entries, 1, NULL, &error) ||
        !template_copy(name ? name : "3d", argv[1], &error))
        return command_fail(error);
    g_autofree char *quoted = g_shell_quote(argv[1]);
    g_print("Made a game in %s. Play it with: dione run %s\n", argv[1], quoted);
    return EXIT_SUCCESS;
}
