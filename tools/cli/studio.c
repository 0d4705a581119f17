/* `dione studio`: becomes the editor, which parses the arguments itself. */
#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/kit.h"
#include "cli/commands.h"

int command_studio(int argc G_GNUC_UNUSED, char **argv)
{
    g_autofree char *kit = kit_path("");
    g_autofree char *editor = g_canonicalize_filename("../dione-studio", kit);
    argv[0] = editor;
    execv(editor, argv);
    g_autoptr(GError) error = NULL;
    fail(&error, editor, "the editor cannot be started (%s); install Dione again",
         g_strerror(errno));
    return command_fail(error);
}
