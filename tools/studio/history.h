/*
 * Every version of a text, as the stretches that changed. Undo works on the file's text rather than
 * on the level, so it restores every byte, whatever an edit did.
 */
#pragma once

#include "studio/selection.h"

typedef struct History History;

History *history_new(const char *text);
void history_free(History *history);

/* Lasts until the history changes. */
const char *history_text(const History *history);

/* Makes `text` the newest version, unless it is the present one. `name` must last. */
bool history_add(History *history, const char *name, const char *text, Selection *before,
                 Selection *after);

typedef enum HistoryWay { HISTORY_BACK, HISTORY_FORWARD } HistoryWay;

/* The name of the edit that lies that way, or NULL. */
const char *history_peek(const History *history, HistoryWay way);

/* There must be an edit that way. Returns what was selected then, which the history owns. */
Selection *history_move(History *history, HistoryWay way);
