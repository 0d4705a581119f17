/* A file too large for memory, written piece by piece and put in place only when it is whole. */
#pragma once

#include <glib.h>

typedef struct Draft Draft;

/* Makes the folder if need be. */
Draft *draft_new(const char *path, GError **error);

/* Failures of these two are reported by draft_commit. */
void draft_append(Draft *draft, const void *data, gsize size);
void draft_patch(Draft *draft, guint64 offset, const void *data, gsize size);

guint64 draft_size(const Draft *draft);

/* For a library that must write the whole file itself. */
const char *draft_temporary_path(const Draft *draft);

gboolean draft_commit(Draft *draft, GError **error);

/* For files that belong together: neither is replaced until both are written. */
gboolean draft_commit_pair(Draft *first, Draft *second, GError **error);

/* Leaves nothing behind if the draft was not committed. */
void draft_free(Draft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)
