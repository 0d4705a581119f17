#include <stdlib.h>

#include "base/progress.h"
#include "cli/commands.h"
#include "disc/boot_code.h"
#include "disc/check.h"

int command_check(int argc, char **argv)
{
    static const char *const labels[] = { "note", "warning", "error" };
    g_autoptr(GError) error = NULL;
    if (!command_parse(argc, argv, NULL, 1, NULL, &error))
        return command_fail(error);
    g_autoptr(DiscImage) image = disc_image_open(argv[1], &error);
    if (!image)
        return command_fail(error);

    g_autoptr(GArray) findings = disc_check(image, BOOT_CODE_SHA256);
    progress_end();
    Severity worst = SEVERITY_NOTE;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        (finding->severity == SEVERITY_NOTE ? g_print : g_printerr)(
            "%s: %s: %s\n", argv[1], labels[finding->severity], finding->text);
        worst = MAX(worst, finding->severity);
    }
    g_print("%s %s the Saturn's disc rules%s.\n", argv[1],
            worst == SEVERITY_ERROR ? "breaks" : "obeys",
            worst == SEVERITY_WARNING ? ", with warnings" : "");
    return worst == SEVERITY_ERROR ? EXIT_FAILURE : EXIT_SUCCESS;
}
