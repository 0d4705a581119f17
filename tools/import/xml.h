/* XML, through libxml2. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* With `encoding` NULL, the file's own counts. `remedy` ends the error for a damaged file. */
xmlDoc *xml_parse(const char *path, const char *bytes, gsize size, const char *encoding,
                  const char *remedy, GError **error);
