/* Whole files, with errors worded for users. Reads are logged for incremental builds. */
#pragma once

#include <glib.h>

enum { FILE_SIZE_LIMIT = 700 << 20 };

/* Refuses folders, devices and files above FILE_SIZE_LIMIT. A NUL follows the last byte. */
GBytes *file_read(const char *path, GError **error);

/*
 * Reads text as UTF-8 with "\n" line ends. Takes any line ends, and UTF-8 or UTF-16 with a byte
 * order mark; refuses anything else that is not UTF-8, naming the line.
 */
char *file_read_text(const char *path, GError **error);

/* Replaces `path` whole or not at all, making its folder if need be. */
gboolean file_write(const char *path, const void *data, gsize size, GError **error);

/* The same, but leaves the file and its time alone if it already holds `data`. */
gboolean file_update(const char *path, const void *data, gsize size, GError **error);

/* Makes a folder and its parents. */
gboolean folder_make(const char *path, GError **error);

/* The names in a folder, sorted; empty if it cannot be read. */
GStrv folder_list(const char *path);

/* Removes a file, or a folder with all that it holds. Does not follow links. */
void folder_remove(const char *path);

/* Text that changes whenever the file is written or replaced, as a new string. */
char *file_stamp(const char *path);

/* Microseconds of real time; 0 if there is no such file. Moving a file changes only `changed`. */
typedef struct FileTimes {
    gint64 modified, changed;
} FileTimes;

FileTimes file_times(const char *path);
