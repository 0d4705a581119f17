#include "studio/recovery.h"

#include "base/file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { PLACES = 64 };

struct Recovery {
    char *path;
    int lock; /* The system lets go of it however the program ends. */
};

static gboolean take(Recovery *recovery, const char *stem, int place, gboolean must_hold_work)
{
    g_free(recovery->path);
    recovery->path = g_strdup_printf("%s-%d.terrain", stem, place);
    if (must_hold_work && !g_file_test(recovery->path, G_FILE_TEST_EXISTS))
        return FALSE;
    g_autofree char *lock_path = g_strconcat(recovery->path, ".lock", NULL);
    recovery->lock = g_open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (recovery->lock >= 0 && flock(recovery->lock, LOCK_EX | LOCK_NB) != 0) {
        close(recovery->lock);
        recovery->lock = -1;
    }
    return recovery->lock >= 0;
}

Recovery *recovery_open(const char *path)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "dione", "recovery", NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, path ? path : "", -1);
    g_autofree char *stem = g_build_filename(folder, hash, NULL);
    folder_make(folder, NULL);
    Recovery *recovery = g_new0(Recovery, 1);
    for (int try = 0; try < 2 * PLACES; try++)
        if (take(recovery, stem, try % PLACES, try < PLACES))
            break;
    return recovery;
}

void recovery_close(Recovery *recovery)
{
    if (recovery->lock >= 0)
        close(recovery->lock);
    g_free(recovery->path);
    g_free(recovery);
}

char *recovery_read(const Recovery *recovery)
{
    return file_read_text(recovery->path, NULL);
}

gboolean recovery_write(const Recovery *recovery, const char *text, GError **error)
{
    if (text)
        return file_write(recovery->path, text, strlen(text), error);
    g_remove(recovery->path);
    return TRUE;
}
