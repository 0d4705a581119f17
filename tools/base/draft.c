#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>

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
    /* Always the same name, so that what a killed program left is used up by the next. */
    g_autofree char *temporary = g_strconcat(path, ".draft", NULL);
    int descriptor = g_open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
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

static gboolean check(const Draft *draft, GError **error)
{
    return draft->failure == 0 ||
           fail(error, draft->path, "cannot be written: %s", g_strerror(draft->failure));
}

static gboolean finish(Draft *draft, GError **error)
{
    if (draft->stream)
        expect(draft, fclose(g_steal_pointer(&draft->stream)) == 0);
    return check(draft, error);
}

gboolean draft_commit(Draft *draft, GError **error)
{
    if (!finish(draft, error))
        return FALSE;
    expect(draft, g_rename(draft->temporary, draft->path) == 0);
    if (draft->failure == 0)
        g_clear_pointer(&draft->temporary, g_free);
    return check(draft, error);
}

gboolean draft_commit_pair(Draft *first, Draft *second, GError **error)
{
    if (!finish(first, error) || !finish(second, error))
        return FALSE;
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    gboolean committed = draft_commit(first, error) && draft_commit(second, error);
    pthread_sigmask(SIG_SETMASK, &old, NULL);
    return committed;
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
