/* Puts a built game in its output folder: the disc, and the files that go with it. */
#pragma once

#include "project/program.h"
#include "project/workspace.h"

#define OUTPUT_CUE "game.cue"
#define OUTPUT_BIN "game.bin"
#define OUTPUT_ELF "dev/game.elf"
#define OUTPUT_RAW "dev/game.raw"

typedef struct Master {
    guint32 total_sectors;
    guint32 track_count;
    gboolean has_boot_code;
    guint32 bundle_sizes[PROJECT_MAX_SCENES + 1]; /* Bytes that each scene's load reads. */
} Master;

/* Leaves the disc alone if it is already right. */
gboolean master_write(const Plan *plan, const Program *program, guint32 stamp,
                      const Workspace *workspace, Master *master, GError **error);
