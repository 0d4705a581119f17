#include "base/inputs.h"

static GMutex lock;
static GPtrArray *inputs;
static GHashTable *seen;

static void input_free(void *pointer)
{
    Input *input = pointer;
    g_free(input->path);
    g_free(input->folder);
    g_free(input->name);
    g_free(input);
}

/* Takes `key`. */
static void note(char *key, const char *path, const char *folder, const char *name)
{
    g_mutex_lock(&lock);
    if (!inputs) {
        g_free(key);
    } else if (g_hash_table_add(seen, key)) {
        Input input = { g_strdup(path), g_strdup(folder), g_strdup(name), g_get_real_time() };
        g_ptr_array_add(inputs, g_memdup2(&input, sizeof input));
    }
    g_mutex_unlock(&lock);
}

void inputs_note_file(const char *path)
{
    note(g_strconcat("file ", path, NULL), path, NULL, NULL);
}

void inputs_note_search(const char *folder, const char *name, const char *found)
{
    note(g_strconcat("search ", folder, "\n", name, NULL), found, folder, name);
}

GPtrArray *inputs_new(void)
{
    return g_ptr_array_new_with_free_func(input_free);
}

void inputs_begin(void)
{
    g_assert(!inputs);
    inputs = inputs_new();
    seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

GPtrArray *inputs_end(void)
{
    g_clear_pointer(&seen, g_hash_table_unref);
    return g_steal_pointer(&inputs);
}
