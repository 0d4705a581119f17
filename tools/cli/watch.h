/* Builds a game again whenever one of its files is saved. */
#pragma once

#include "disc/edition.h"
#include "project/build.h"

#define WATCH_CHILD_OPTION "build-for-watcher"

typedef struct Watcher Watcher;

/* `arguments` are those of `dione run`, from its name on. `game` is what they first built,
 * beginning at the real time `built_at`. */
Watcher *watcher_new(char *const *arguments, const BuildResult *game, gint64 built_at,
                     GError **error);
void watcher_free(Watcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watcher, watcher_free)

/* The newest build's. */
Edition *watcher_edition(const Watcher *watcher);

/* A RunDesc.poll_edition for a Watcher. It never waits. Builds print their own errors. */
Edition *watcher_poll(void *data);

/* In the process that a watcher starts, with WATCH_CHILD_OPTION: hands over what it built. */
gboolean watcher_report(const BuildResult *game, const char *path, GError **error);
