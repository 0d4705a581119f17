/* Looking up the properties of a level's or a map's entity. */
#pragma once

#include "format/link.h"

#include <dn/fixed.h>

typedef struct DnProperties {
    DnParts parts;
    DnLink first;
    uint32_t count;
} DnProperties;

DnFixed dn_property_number(DnProperties list, const char *name, int element, DnFixed fallback);
const char *dn_property_text(DnProperties list, const char *name, int element,
                             const char *fallback);
