/* A level that is being edited: its file, its selection and its history. */
#pragma once

#include "studio/history.h"
#include "studio/recovery.h"

typedef struct Document {
    char *path; /* Absolute; NULL until it is first saved. */
    TerrainLevel *level;
    Selection *selection;
    guint revision; /* Grows whenever the level may have changed, */
    guint version;  /* and this when the history has moved. */
    bool recovered; /* It began with work that an earlier editor did not save. */
    History *history;

    /* The rest is private. */
    Selection *before;   /* While an edit is open. */
    GBytes *read, *file; /* As it was read, and as it is on disk; NULL if there is none. */
    char *read_text, *saved, *stamp;
    Recovery *recovery;
    guint kept_version;
} Document;

/* With no `path`, or no file there yet, it starts as a strip of ground. */
Document *document_open(const char *path, GError **error);

/* An unnamed document of that level, as yet unsaved. */
Document *document_from_level(const TerrainLevel *level, GError **error);

/* Unsaved work stays for recovery, unless document_discard() was called. */
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* For messages, and for finding a profile: the path, or a name in the current folder. */
const char *document_name(const Document *document);

/* Call this before each change to the level, and then one of the next two. */
TerrainLevel *document_edit(Document *document);

/* Makes the changes one step of undo. If they break a limit, it cancels them and fails. */
gboolean document_commit(Document *document, const char *name, GError **error);
void document_cancel(Document *document);

/* Undo and redo. Does nothing at the end of the history. */
void document_travel(Document *document, HistoryWay way);

bool document_is_modified(const Document *document);

/* Replaces the file whole or not at all. A `path` becomes the document's; NULL keeps its own. */
gboolean document_save(Document *document, const char *path, GError **error);

/* Whether another program has written the file since it was read or saved. */
bool document_file_changed(const Document *document);

/* Reads the file again, as a step that can be undone. */
gboolean document_reload(Document *document, GError **error);

/* Brings the copy for recovery up to date. */
gboolean document_keep(Document *document, GError **error);
void document_discard(Document *document);

/* Writes the level as it is now into the cache, to be built from there, and returns that path. */
char *document_snapshot(const Document *document, GError **error);

/* How the level should name a profile's file: from its own folder, once it has one. */
char *document_refer(const Document *document, const char *path);
