/* From a game's folder, or one asset file, to a disc. */
#pragma once

#include <glib.h>

#include "disc/edition.h"
#include "format/sms.h"

/* Zero means the default. */
typedef struct BuildRequest {
    const char *source;         /* A game's folder or an asset file. Default: ".". */
    const char *output;         /* Default: the game's build/, or a folder in the user's cache. */
    const char *const *defines; /* "NAME=VALUE" or "NAME" for the game's C, ending with NULL. */
    const char *kind;           /* For a lone file: its kind. Default: guessed. */
    const char *const *options; /* For a lone file: "NAME=VALUE", ending with NULL. */
    const char *html;           /* Where to write the report on memory. Default: nowhere. */
    gboolean debug;
} BuildRequest;

typedef struct BuildResult {
    char *title;
    char *cue, *elf, *program; /* Absolute paths; `program` is the raw image. */
    char *roms[SMS_ROM_KINDS]; /* Instead of those, for a cartridge; NULL where not built. */
    char *report;              /* Lines for the user. The last says which kind of disc it is. */
    GPtrArray *inputs;         /* The paths of the project file, sources and art that were read. */
    GArray *load_sizes;        /* Of guint32, by scene id: the bytes that its load reads. */
    Edition *edition;          /* NULL for a cartridge. */
} BuildResult;

/*
 * Prints only progress and the C compiler's messages, on standard error. On failure it returns NULL
 * and leaves any earlier disc whole.
 */
BuildResult *build_game(const BuildRequest *request, GError **error);

void build_result_free(BuildResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BuildResult, build_result_free)
