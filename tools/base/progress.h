/*
 * Progress of long work, on standard error: one line redrawn on a terminal, and a few plain lines
 * when piped. Work that ends quickly shows nothing. One step runs at a time.
 */
#pragma once

#include <glib.h>

/* Starts a step of `total` units, such as "baking light", and ends any earlier one. */
void progress_begin(const char *step, gsize total);

/* Any thread may call this, and often. */
void progress_advance(gsize units);

void progress_end(void);

/* Names what later steps work on, such as a file. NULL for nothing. */
void progress_set_subject(const char *subject);

void progress_set_quiet(gboolean quiet);

/* Whether standard error takes colours and redrawn lines. */
gboolean progress_has_terminal(void);
