/* Writes the report on memory as one page of HTML, which needs no other file. */
#pragma once

#include "import/image.h"

typedef struct PageBlock {
    guint32 start, end;
    const char *owner;
} PageBlock;

typedef struct PageMemory {
    const char *name;
    guint32 size;
    GArray *blocks; /* Of PageBlock. */
} PageMemory;

GString *page_begin(const char *title);

/* A map of each memory, and a table of who has how much. `assets` numbers, from 1, the owners that
 * have a page_asset(). It frees the memories' blocks. */
void page_memories(GString *page, const char *heading, PageMemory *memories, guint count,
                   GHashTable *assets);

void page_heading(GString *page, const char *heading);

/* `notes` holds strings, and `pictures` Images. */
void page_asset(GString *page, const char *name, const char *about, const GPtrArray *notes,
                const GPtrArray *pictures);

gboolean page_write(GString *page, const char *path, GError **error);
