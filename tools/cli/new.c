#include <stdlib.h>

#include "cli/commands.h"
#include "project/template.h"

int command_new(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *name = NULL;
    g_auto(GStrv) names = template_names();
    g_autofree char *choices = g_strjoinv("|", names);
    const GOptionEntry entries[] = {
        { "template", 0, 0, G_OPTION_ARG_FILENAME, &name, "Start from this template (default: 3d)",
          choices },
        { 0 },
    };
    if (!command_parse(argc, argv, entries, 1, NULL, &error) ||
        !template_copy(name ? name : "3d", argv[1], &error))
        return command_fail(error);
    gboolean plain = g_regex_match_simple("^[A-Za-z0-9_./-]+$", argv[1], G_REGEX_RAW, 0);
    g_autofree char *quoted = plain ? g_strdup(argv[1]) : g_shell_quote(argv[1]);
    g_print("Made a game in %s. Play it with: dione run %s\n", argv[1], quoted);
    return EXIT_SUCCESS;
}
