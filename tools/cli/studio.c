/* `dione studio`: becomes the editor, which parses the arguments itself. */
#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "cli/commands.h"
#include "studio/programs.h"

int command_studio(int argc G_GNUC_UNUSED, char **argv)
{
    g_autofree char *editor = kit_program("dione-studio");
    argv[0] = editor;
    execv(editor, argv);
    g_autoptr(GError) error = NULL;
    fail(&error, editor, "the editor cannot be started (%s); install Dione again",
         g_strerror(errno));
    return command_fail(error);
}
