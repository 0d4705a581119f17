/* A copy of unsaved work, under $XDG_STATE_HOME, that outlives a crash. */
#pragma once

#include <glib.h>

typedef struct Recovery Recovery;

/*
 * Takes a place for the level at `path`, or for NULL an unnamed one, that no running editor has. It
 * prefers one where work was left.
 */
Recovery *recovery_open(const char *path);

/* Leaves the copy where it is. */
void recovery_close(Recovery *recovery);

/* The copy, as a new string; NULL if there is none. */
char *recovery_read(const Recovery *recovery);

/* NULL removes the copy. */
gboolean recovery_write(const Recovery *recovery, const char *text, GError **error);
