#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"

struct Draft {
    char *path, *temporary;
    FILE *stream;
    guint64 size;
    int failure; /* The first errno. */
};

static void expect(Draft *draft, gboolean success)
{
    if (!success && draft->failure == 0)
        draft->failure = errno;
}

Draft *draft_new(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!folder_make(folder, error))
        return NULL;
    g_autofree char *temporary = g_strconcat(path, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        fail(error, path, "cannot be written: %s", g_strerror(errno));
        return NULL;
    }
    Draft *draft = g_new0(Draft, 1);
    draft->path = g_strdup(path);
    draft->temporary = g_steal_pointer(&temporary);
    draft->stream = fdopen(descriptor, "wb");
    return draft;
}

void draft_append(Draft *draft, const void *data, gsize size)
{
    expect(draft, size == 0 || fwrite(data, size, 1, draft->stream) == 1);
    draft->size += size;
}

void draft_patch(Draft *draft, guint64 offset, const void *data, gsize size)
{
    expect(draft, fseeko(draft->stream, (off_t)offset, SEEK_SET) == 0 &&
                      fwrite(data, size, 1, draft->stream) == 1 &&
                      fseeko(draft->stream, 0, SEEK_END) == 0);
}

guint64 draft_size(const Draft *draft)
{
    return draft->size;
}

const char *draft_temporary_path(const Draft *draft)
{
    return draft->temporary;
}

gboolean draft_commit(Draft *draft, GError **error)
{
    expect(draft, fclose(g_steal_pointer(&draft->stream)) == 0);
    expect(draft, draft->failure == 0 && g_rename(draft->temporary, draft->path) == 0);
    if (draft->failure != 0)
        return fail(error, draft->path, "cannot be written: %s", g_strerror(draft->failure));
    g_clear_pointer(&draft->temporary, g_free);
    return TRUE;
}

void draft_free(Draft *draft)
{
    if (draft->stream)
        fclose(draft->stream);
    if (draft->temporary)
        g_unlink(draft->temporary);
    g_free(draft->temporary);
    g_free(draft->path);
    g_free(draft);
}
