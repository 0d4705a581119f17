#include "import/xml.h"

#include "base/error.h"

#include <libxml/parser.h>

xmlDoc *xml_parse(const char *path, const char *bytes, gsize size, const char *encoding,
                  const char *remedy, GError **error)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xmlDoc *xml = xmlCtxtReadMemory(parser, bytes, (int)size, NULL, encoding,
                                    XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                        XML_PARSE_HUGE | (encoding ? XML_PARSE_IGNORE_ENC : 0));
    if (!xml) {
        const xmlError *cause = xmlCtxtGetLastError(parser);
        const char *message = cause && cause->message ? cause->message : "no memory";
        fail_at(error, path, cause ? cause->line : 0, "the XML is damaged or cut short (%.*s); %s",
                (int)strcspn(message, "\n"), message, remedy);
    }
    xmlFreeParserCtxt(parser);
    return xml;
}
