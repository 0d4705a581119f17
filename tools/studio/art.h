/* A document's level as it looks: its profile, which follows its files, and the decorated picture.
 */
#pragma once

#include "studio/document.h"
#include "studio/picture.h"

typedef struct Art {
    Profile *profile; /* The last that could be loaded. */
    GError *fault;    /* Why the level's own could not be, or NULL. */
    Decor *decor;
    Picture *picture;
    guint profiles; /* How many have been in use. */

    /* The rest is private. */
    char *key;
    GPtrArray *files;
    char *stamps;
    guint revision;
    int width, height;
} Art;

/* Fails only if the default profile cannot be loaded either. */
Art *art_new(const Document *document, GError **error);
void art_free(Art *art);

/* Catches up with the level. */
void art_follow(Art *art, const Document *document);

/* Loads the profile again if any of its files has changed, and says whether it tried. */
bool art_poll(Art *art, const Document *document);
