/*
 * The log of what a compiler read, from which a later build knows whether to run it again.
 * file_read(), file_read_text() and path_find() log by themselves, from any thread.
 */
#pragma once

#include <glib.h>

/* Call this before a library opens a file on its own. */
void inputs_note_file(const char *path);

/* For path_find(): `found` is NULL if nothing was. */
void inputs_note_search(const char *folder, const char *name, const char *found);

typedef struct Input {
    char *path;          /* The file; NULL after a search that found nothing. */
    char *folder, *name; /* What was searched for; both NULL for a file that was read. */
    gint64 noted_at;     /* Microseconds of real time. */
} Input;

/* An empty array that owns its Inputs. */
GPtrArray *inputs_new(void);

void inputs_begin(void);

/* Stops logging, and returns each distinct Input since inputs_begin(). */
GPtrArray *inputs_end(void);
