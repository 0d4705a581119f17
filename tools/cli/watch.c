/* Each build is a process of its own: the game goes on meanwhile, and outlives any bad file. */
#include "cli/watch.h"

#include <gio/gio.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

#define LOOK_EVERY (100 * G_TIME_SPAN_MILLISECOND)
#define REPORT_TYPE "(aay" EDITION_TYPE ")"

struct Watcher {
    GStrv command;
    char *report; /* The file that a build leaves for us. */
    GSubprocess *build;
    gboolean failed; /* The last build did. */
    Edition *edition;

    GStrv inputs;
    gint64 built_at; /* Changes up to this real time are in the last build. */
    gint64 next_look;
    gint64 last_change; /* The latest that the last look found. */
};

/* A cartridge can only be started again. */
static Edition *edition_of(const BuildResult *game)
{
    if (game->edition)
        return edition_ref(game->edition);
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_MD5);
    for (int i = 0; i < SMS_ROM_KINDS; i++) {
        g_autoptr(GBytes) rom = game->roms[i] ? file_read(game->roms[i], NULL) : NULL;
        if (rom)
            g_checksum_update(hash, g_bytes_get_data(rom, NULL), (gssize)g_bytes_get_size(rom));
    }
    return edition_new(g_strdup(g_checksum_get_string(hash)));
}

static GVariant *make_report(const BuildResult *game)
{
    g_autoptr(Edition) edition = edition_of(game);
    GVariant *inputs =
        g_variant_new_bytestring_array((const char *const *)game->inputs->pdata, game->inputs->len);
    return g_variant_ref_sink(
        g_variant_new("(@aay@" EDITION_TYPE ")", inputs, edition_pack(edition)));
}

gboolean watcher_report(const BuildResult *game, const char *path, GError **error)
{
    g_autoptr(GVariant) report = make_report(game);
    return file_write(path, g_variant_get_data(report), g_variant_get_size(report), error);
}

static void take_report(Watcher *watcher, GVariant *report)
{
    g_autoptr(GVariant) edition = NULL;
    g_strfreev(watcher->inputs);
    g_variant_get(report, "(^aay@" EDITION_TYPE ")", &watcher->inputs, &edition);
    g_clear_pointer(&watcher->edition, edition_unref);
    watcher->edition = edition_unpack(edition);
}

Watcher *watcher_new(char *const *arguments, const BuildResult *game, gint64 built_at,
                     GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("dione-watch-XXXXXX", error);
    if (!folder)
        return NULL;
    Watcher *watcher = g_new0(Watcher, 1);
    watcher->report = g_build_filename(folder, "report", NULL);
    watcher->built_at = built_at;
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add_many(command, "/proc/self/exe", arguments[0], "--" WATCH_CHILD_OPTION,
                            watcher->report, NULL);
    g_strv_builder_addv(command, (const char **)arguments + 1);
    watcher->command = g_strv_builder_end(command);
    g_autoptr(GVariant) report = make_report(game);
    take_report(watcher, report);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    if (watcher->build) {
        g_subprocess_send_signal(watcher->build, SIGTERM);
        g_subprocess_wait(watcher->build, NULL, NULL);
        g_object_unref(watcher->build);
    }
    g_autofree char *folder = g_path_get_dirname(watcher->report);
    folder_remove(folder);
    g_strfreev(watcher->command);
    g_strfreev(watcher->inputs);
    edition_unref(watcher->edition);
    g_free(watcher->report);
    g_free(watcher);
}

Edition *watcher_edition(const Watcher *watcher)
{
    return watcher->edition;
}

static gint64 changed_at(const char *path)
{
    return file_times(path).changed;
}

/* Whether our messages go to this file: each error would then start another build. */
static gboolean is_own_output(const char *path)
{
    struct stat file, output;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (stat(path, &file) == 0 && fstat(descriptor, &output) == 0 &&
            file.st_dev == output.st_dev && file.st_ino == output.st_ino)
            return TRUE;
    return FALSE;
}

/*
 * A folder changes when a file is added, or saved under another name and moved. A build that failed
 * may have read files that no build has listed yet, so then their neighbours count too.
 */
static gint64 latest_change(const Watcher *watcher)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gint64 latest = 0;
    for (char **input = watcher->inputs; *input; input++) {
        latest = MAX(latest, changed_at(*input));
        g_autofree char *folder = g_path_get_dirname(*input);
        if (!g_hash_table_add(folders, g_strdup(folder)))
            continue;
        latest = MAX(latest, changed_at(folder));
        g_auto(GStrv) names = watcher->failed ? folder_list(folder) : NULL;
        for (char **name = names; name && *name; name++) {
            g_autofree char *path = g_build_filename(folder, *name, NULL);
            if (!is_own_output(path))
                latest = MAX(latest, changed_at(path));
        }
    }
    return latest;
}

/* Waits for one look that finds nothing new, as a large file is written in parts. */
static gboolean is_time_to_build(Watcher *watcher)
{
    if (g_get_monotonic_time() < watcher->next_look)
        return FALSE;
    watcher->next_look = g_get_monotonic_time() + LOOK_EVERY;
    gint64 before = watcher->last_change;
    watcher->last_change = latest_change(watcher);
    return watcher->last_change == before && before > watcher->built_at;
}

static void start_build(Watcher *watcher)
{
    g_autoptr(GError) error = NULL;
    watcher->built_at = watcher->last_change;
    watcher->build =
        g_subprocess_newv((const char *const *)watcher->command, G_SUBPROCESS_FLAGS_NONE, &error);
    if (error)
        g_printerr("dione: error: %s\n", error->message);
}

static Edition *finish_build(Watcher *watcher)
{
    g_autoptr(GSubprocess) build = g_steal_pointer(&watcher->build);
    g_subprocess_wait(build, NULL, NULL);
    g_autoptr(GBytes) bytes =
        g_subprocess_get_successful(build) ? file_read(watcher->report, NULL) : NULL;
    watcher->failed = !bytes;
    if (!bytes) {
        g_printerr("The game runs on as it was.\n");
        return NULL;
    }
    g_autoptr(GVariant) report =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(REPORT_TYPE), bytes, TRUE));
    take_report(watcher, report);
    return watcher->edition;
}

Edition *watcher_poll(void *data)
{
    Watcher *watcher = data;
    if (watcher->build)
        return g_subprocess_get_identifier(watcher->build) ? NULL : finish_build(watcher);
    if (is_time_to_build(watcher))
        start_build(watcher);
    return NULL;
}
