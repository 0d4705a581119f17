#include "studio/document.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "studio/stamp.h"
#include "terrain/profile.h"

#include <glib/gstdio.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

const char *document_name(const Document *document)
{
    return document->path ? document->path : "Untitled." TERRAIN_EXTENSION;
}

static void set_level(Document *document, TerrainLevel *level, const Selection *selection)
{
    g_clear_pointer(&document->level, terrain_level_free);
    document->level = level;
    selection_clear(document->selection);
    if (selection)
        g_array_append_vals(document->selection, selection->data, selection->len);
    document->revision++;
}

static void restore(Document *document, const Selection *selection)
{
    g_autoptr(GError) error = NULL;
    TerrainLevel *level = terrain_level_parse(history_text(document->history), "history", &error);
    g_assert_no_error(error);
    set_level(document, level, selection);
}

static gboolean take_text(Document *document, const char *text, const char *name, GError **error)
{
    TerrainLevel *level = terrain_level_parse(text, document_name(document), error);
    if (!level)
        return FALSE;
    g_autoptr(GArray) none = selection_new();
    if (document->history)
        history_add(document->history, name, text, document->selection, none);
    else
        document->history = history_new(text);
    set_level(document, level, NULL);
    document->version++;
    return TRUE;
}

/* Takes `file`. */
static void note_saved(Document *document, GBytes *file)
{
    g_clear_pointer(&document->file, g_bytes_unref);
    g_free(document->saved);
    g_free(document->stamp);
    document->file = file;
    document->saved = g_strdup(history_text(document->history));
    document->stamp = file_stamp(document_name(document));
    document->kept_version = 0;
}

gboolean document_reload(Document *document, GError **error)
{
    document_cancel(document);
    g_autoptr(GBytes) file = file_read(document->path, error);
    g_autofree char *text = file ? file_read_text(document->path, error) : NULL;
    if (!text || !take_text(document, text, "Reload", error))
        return FALSE;
    g_clear_pointer(&document->read, g_bytes_unref);
    g_free(document->read_text);
    document->read = g_bytes_ref(file);
    document->read_text = g_steal_pointer(&text);
    note_saved(document, g_steal_pointer(&file));
    return TRUE;
}

static gboolean take_level(Document *document, const TerrainLevel *level, GError **error)
{
    g_autofree char *text = terrain_level_format(level);
    return take_text(document, text, "Import", error);
}

static gboolean begin_afresh(Document *document, GError **error)
{
    g_autoptr(TerrainLevel) level = stamp_first_level();
    if (!take_level(document, level, error))
        return FALSE;
    note_saved(document, NULL);
    return TRUE;
}

Document *document_open(const char *path, GError **error)
{
    g_autoptr(Document) document = g_new0(Document, 1);
    document->path = path ? path_absolute(path) : NULL;
    document->selection = selection_new();
    bool exists = path && g_file_test(path, G_FILE_TEST_EXISTS);
    if (!(exists ? document_reload(document, error) : begin_afresh(document, error)))
        return NULL;
    document->recovery = recovery_open(document->path);
    g_autofree char *left = recovery_read(document->recovery);
    document->recovered =
        left && take_text(document, left, "Recover", NULL) && document_is_modified(document);
    return g_steal_pointer(&document);
}

Document *document_from_level(const TerrainLevel *level, GError **error)
{
    g_autoptr(Document) document = document_open(NULL, error);
    return document && take_level(document, level, error) ? g_steal_pointer(&document) : NULL;
}

void document_free(Document *document)
{
    g_clear_pointer(&document->level, terrain_level_free);
    g_clear_pointer(&document->history, history_free);
    g_clear_pointer(&document->before, g_array_unref);
    g_clear_pointer(&document->file, g_bytes_unref);
    g_clear_pointer(&document->recovery, recovery_close);
    g_clear_pointer(&document->read, g_bytes_unref);
    g_free(document->read_text);
    g_array_unref(document->selection);
    g_free(document->path);
    g_free(document->saved);
    g_free(document->stamp);
    g_free(document);
}

TerrainLevel *document_edit(Document *document)
{
    if (!document->before)
        document->before = g_array_copy(document->selection);
    document->revision++;
    return document->level;
}

gboolean document_commit(Document *document, const char *name, GError **error)
{
    if (!document->before)
        return TRUE;
    if (!terrain_level_check(document->level, document_name(document), error)) {
        document_cancel(document);
        return FALSE;
    }
    g_autofree char *text = terrain_level_format(document->level);
    g_autoptr(GArray) before = g_steal_pointer(&document->before);
    document->version += history_add(document->history, name, text, before, document->selection);
    return TRUE;
}

void document_cancel(Document *document)
{
    g_autoptr(GArray) before = g_steal_pointer(&document->before);
    if (before)
        restore(document, before);
}

void document_travel(Document *document, HistoryWay way)
{
    document_cancel(document);
    if (!history_peek(document->history, way))
        return;
    restore(document, history_move(document->history, way));
    document->version++;
}

bool document_is_modified(const Document *document)
{
    return !g_str_equal(history_text(document->history), document->saved);
}

/* The text, with the file's own byte order mark and line ends. */
static GBytes *encode(const Document *document)
{
    if (g_strcmp0(history_text(document->history), document->read_text) == 0)
        return g_bytes_ref(document->read);
    const char *old = document->read ? g_bytes_get_data(document->read, NULL) : "";
    GString *text = g_string_new(g_str_has_prefix(old, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "");
    g_auto(GStrv) lines = g_strsplit(history_text(document->history), "\n", -1);
    g_autofree char *joined = g_strjoinv(strstr(old, "\r\n") ? "\r\n" : "\n", lines);
    return g_string_free_to_bytes(g_string_append(text, joined));
}

/* A link stays a link, and the file keeps its permissions. */
static gboolean write_file(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *target = path_resolve(path);
    GStatBuf old;
    bool existed = g_stat(target, &old) == 0;
    if (existed && (!S_ISREG(old.st_mode) || g_access(target, W_OK) != 0))
        return fail(error, path, "this may not be written; save under another name");
    if (!file_write(target, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
        return FALSE;
    if (existed)
        g_chmod(target, (int)old.st_mode & 0777);
    return TRUE;
}

static char *refer_from(const char *level_path, const char *path)
{
    g_autofree char *target = path_absolute(path), *folder = g_path_get_dirname(level_path);
    g_autoptr(GString) way = g_string_new(NULL);
    for (gsize length = strlen(folder); length > 1; length = strrchr(folder, '/') - folder) {
        folder[length] = '\0';
        if (g_str_has_prefix(target, folder) && target[length] == '/')
            return g_strconcat(way->str, target + length + 1, NULL);
        g_string_append(way, "../");
    }
    return g_steal_pointer(&target);
}

char *document_refer(const Document *document, const char *path)
{
    return document->path ? refer_from(document->path, path) : path_absolute(path);
}

/* A profile of the user's is found from the level's folder, so a level that moves must rename it.
 */
static void follow_profile(TerrainLevel *level, const char *old_path, const char *new_path)
{
    g_autofree char *old_folder = g_path_get_dirname(old_path);
    g_autofree char *new_folder = g_path_get_dirname(new_path);
    if (g_str_equal(old_folder, new_folder) ||
        !path_has_extension(level->profile, PROFILE_EXTENSION))
        return;
    g_autofree char *file = path_find(old_folder, level->profile);
    if (!file)
        return;
    g_free(level->profile);
    level->profile = refer_from(new_path, file);
}

char *document_snapshot(const Document *document, GError **error)
{
    const char *name = document_name(document);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, name, -1);
    g_autofree char *stem = path_stem(name), *file = g_strconcat(stem, "." TERRAIN_EXTENSION, NULL);
    g_autofree char *cache = path_resolve(g_get_user_cache_dir());
    g_autofree char *path = g_build_filename(cache, "dione", "studio", hash, file, NULL);
    g_autoptr(TerrainLevel) level = terrain_level_copy(document->level);
    follow_profile(level, name, path);
    g_autofree char *text = terrain_level_format(level);
    return file_update(path, text, strlen(text), error) ? g_steal_pointer(&path) : NULL;
}

gboolean document_save(Document *document, const char *path, GError **error)
{
    g_autofree char *target = path_absolute(path ? path : document->path);
    guint version = document->version;
    follow_profile(document_edit(document), document_name(document), target);
    document_commit(document, "Follow Profile", NULL);
    g_autoptr(GBytes) bytes = encode(document);
    if (!write_file(target, bytes, error)) {
        if (document->version != version)
            document_travel(document, HISTORY_BACK);
        return FALSE;
    }
    document_discard(document);
    if (g_strcmp0(target, document->path) != 0) {
        g_free(document->path);
        document->path = g_steal_pointer(&target);
        recovery_close(document->recovery);
        document->recovery = recovery_open(document->path);
    }
    note_saved(document, g_steal_pointer(&bytes));
    return TRUE;
}

bool document_file_changed(const Document *document)
{
    g_autofree char *stamp = file_stamp(document_name(document));
    if (!document->path || g_str_equal(stamp, document->stamp))
        return false;
    g_autoptr(GBytes) now = file_read(document->path, NULL);
    return now && !(document->file && g_bytes_equal(now, document->file));
}

gboolean document_keep(Document *document, GError **error)
{
    if (document->kept_version == document->version)
        return TRUE;
    document->kept_version = document->version;
    const char *text = document_is_modified(document) ? history_text(document->history) : NULL;
    return recovery_write(document->recovery, text, error);
}

void document_discard(Document *document)
{
    recovery_write(document->recovery, NULL, NULL);
    document->kept_version = document->version;
}
