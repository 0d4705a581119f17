/*
 * Where a build keeps its objects and compiled assets: in the user's cache, so that neither the
 * game's folder nor the output is littered, and a failed build leaves nothing in either.
 */
#pragma once

#include <glib.h>

typedef struct Workspace {
    char *folder;
    char *output; /* Absolute. It may not exist yet. */
    int lock;
} Workspace;

/* Waits for any other build to the same output. `output` may be NULL, for the default. */
Workspace *workspace_open(const char *source, const char *output, GError **error);

void workspace_close(Workspace *workspace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_close)

/* Writes a file in the folder `output`, unless it is already right. */
gboolean output_update(const char *output, const char *name, GBytes *bytes, GError **error);

/* Fails if that file is among the paths in `inputs`. */
gboolean output_check_unread(const GPtrArray *inputs, const char *output, const char *name,
                             GError **error);
