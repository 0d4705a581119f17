/* Assimp 5.2 reads COLLADA only in UTF-8, and with no space before an element's first number. */
#include "base/guard.h"
#include "import/source.h"
#include "import/xml.h"

static void trim_text(xmlNode *node)
{
    for (; node; node = node->next) {
        if (node->type == XML_ELEMENT_NODE) {
            trim_text(node->children);
        } else if (node->type == XML_TEXT_NODE) {
            g_autofree char *text = g_strdup((const char *)node->content);
            xmlNodeSetContent(node, (const xmlChar *)g_strstrip(text));
        }
    }
}

static GBytes *tidy(const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(Guard) guard = guard_begin(path, "model", g_bytes_get_size(bytes));
    g_autoptr(xmlDoc) xml = xml_parse(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                      NULL, "export the model again", error);
    if (!xml)
        return NULL;
    trim_text(xml->children);
    xmlChar *text;
    int size;
    xmlDocDumpMemoryEnc(xml, &text, &size, "UTF-8");
    return g_bytes_new_with_free_func(text, (gsize)size, xmlFree, text);
}

gboolean collada_read(Scene *scene, GBytes *bytes, GError **error)
{
    g_autoptr(GBytes) text = tidy(scene->path, bytes, error);
    if (text)
        scene->source->assimp = assimp_read(scene->path, g_bytes_get_data(text, NULL),
                                            g_bytes_get_size(text), "dae", error);
    return scene->source->assimp != NULL;
}
