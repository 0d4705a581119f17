#include "project/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"

#define ORPHAN_LIFETIME (10 * G_TIME_SPAN_MINUTE)
#define IDLE_LIFETIME (30 * G_TIME_SPAN_DAY)

static char *cache_group(const char *group)
{
    g_autofree char *cache = path_resolve(g_get_user_cache_dir());
    return g_build_filename(cache, "dione", group, NULL);
}

/* A folder in the cache, named after `path`. */
static char *cache_folder(const char *group, const char *path)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1);
    g_autofree char *stem = path_stem(path);
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_autofree char *name = g_strdup_printf("%.40s-%.12s", stem, hash);
    g_autofree char *parent = cache_group(group);
    return g_build_filename(parent, name, NULL);
}

static char *default_output(const char *source)
{
    g_autofree char *path = path_resolve(source);
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && g_access(path, W_OK) == 0)
        return g_build_filename(path, "build", NULL);
    return cache_folder("discs", path);
}

static int open_lock(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "lock", NULL);
    return g_open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
}

/* Only the outputs that default_output() put in the cache: never a folder of the user's. */
static void remove_if_cached_disc(const char *link)
{
    g_autofree char *output = g_file_read_link(link, NULL);
    g_autofree char *discs = cache_group("discs");
    g_autofree char *parent = output ? g_path_get_dirname(output) : NULL;
    if (g_strcmp0(parent, discs) == 0)
        folder_remove(output);
}

/* A workspace goes soon after its output does, or after a month without use. */
static void remove_if_stale(const char *folder)
{
    g_autofree char *link = g_build_filename(folder, "output", NULL);
    gint64 lifetime = g_file_test(link, G_FILE_TEST_EXISTS) ? IDLE_LIFETIME : ORPHAN_LIFETIME;
    if (g_get_real_time() - file_times(folder).modified < lifetime)
        return;
    int lock = open_lock(folder);
    if (lock < 0)
        return;
    if (flock(lock, LOCK_EX | LOCK_NB) == 0) {
        remove_if_cached_disc(link);
        folder_remove(folder);
    }
    close(lock);
}

static void remove_stale_neighbours(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    g_auto(GStrv) names = folder_list(parent);
    for (char **name = names; *name; name++) {
        g_autofree char *neighbour = g_build_filename(parent, *name, NULL);
        remove_if_stale(neighbour);
    }
}

static gboolean lock_workspace(Workspace *workspace, GError **error)
{
    g_autofree char *link = g_build_filename(workspace->folder, "output", NULL);
    if (!g_file_test(workspace->folder, G_FILE_TEST_EXISTS))
        remove_stale_neighbours(workspace->folder);
    if (g_mkdir_with_parents(workspace->folder, 0777) != 0 ||
        (workspace->lock = open_lock(workspace->folder)) < 0 ||
        flock(workspace->lock, LOCK_EX) != 0 ||
        (symlink(workspace->output, link) != 0 && errno != EEXIST))
        return fail(error, workspace->folder,
                    "cannot work in this folder: %s; set XDG_CACHE_HOME to one that you can write",
                    g_strerror(errno));
    return TRUE;
}

Workspace *workspace_open(const char *source, const char *output, GError **error)
{
    g_autoptr(Workspace) workspace = g_new(Workspace, 1);
    workspace->lock = -1;
    workspace->output = output ? path_resolve(output) : default_output(source);
    workspace->folder = cache_folder("work", workspace->output);
    if (g_file_test(workspace->output, G_FILE_TEST_EXISTS) &&
        !g_file_test(workspace->output, G_FILE_TEST_IS_DIR)) {
        fail(error, workspace->output, "this is a file, but the output must be a folder");
        return NULL;
    }
    return lock_workspace(workspace, error) ? g_steal_pointer(&workspace) : NULL;
}

void workspace_close(Workspace *workspace)
{
    if (workspace->lock >= 0)
        close(workspace->lock);
    g_free(workspace->folder);
    g_free(workspace->output);
    g_free(workspace);
}

gboolean output_update(const char *output, const char *name, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_build_filename(output, name, NULL);
    return file_update(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}

gboolean output_check_unread(const GPtrArray *inputs, const char *output, const char *name,
                             GError **error)
{
    g_autofree char *product = g_build_filename(output, name, NULL);
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *path = path_resolve(inputs->pdata[i]);
        if (g_str_equal(path, product))
            return fail(error, path,
                        "the game reads this file, and the %s would replace it; choose another "
                        "folder with -o",
                        path_has_extension(name, "sms gg") ? "ROM" : "disc");
    }
    return TRUE;
}
