#include "support/scratch.h"

#include "base/file.h"
#include "base/path.h"

const char *scratch_folder(void)
{
    g_autofree char *made = g_dir_make_tmp("dione-test-XXXXXX", NULL);
    g_assert_nonnull(made);
    char *folder = path_resolve(made);
    g_test_queue_free(folder);
    g_test_queue_destroy((GDestroyNotify)folder_remove, folder);
    return folder;
}

const char *scratch_path(const char *folder, const char *name)
{
    char *path = g_build_filename(folder, name, NULL);
    g_test_queue_free(path);
    return path;
}

const char *scratch_bytes(const char *folder, const char *name, GBytes *bytes)
{
    const char *path = scratch_path(folder, name);
    g_assert_true(file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
    return path;
}

const char *scratch_text(const char *folder, const char *name, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return scratch_bytes(folder, name, bytes);
}

GBytes *mixed_bytes(guint32 seed, gsize size, int repeats)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    guint8 *bytes = g_malloc(size);
    for (gsize at = 0; at < size;) {
        gsize run = g_rand_int_range(random, 1, g_rand_int_range(random, 0, 50) ? 16 : 600);
        gboolean copies = at > 0 && g_rand_int_range(random, 0, 100) < repeats;
        gsize back = copies ? g_rand_int_range(random, 1, (gint32)MIN(at, 2000) + 1) : 0;
        for (; run > 0 && at < size; run--, at++)
            bytes[at] = copies ? bytes[at - back] : g_rand_int(random);
    }
    return g_bytes_new_take(bytes, size);
}
