#include "gfx/property.h"

#include <string.h>

static const DnProperty *find(const DnProperties *list, const char *name, int element)
{
    const DnProperty *property = dn_link_follow(list->parts, list->first);
    for (uint32_t i = 0; i < list->count; i++, property++)
        if (strcmp(dn_link_follow(list->parts, property->name), name) == 0 && element-- == 0)
            return property;
    return NULL;
}

DnFixed dn_property_number(DnProperties list, const char *name, int element, DnFixed fallback)
{
    const DnProperty *found = find(&list, name, element);
    return found && !found->text ? found->number : fallback;
}

const char *dn_property_text(DnProperties list, const char *name, int element, const char *fallback)
{
    const DnProperty *found = find(&list, name, element);
    return found && found->text ? dn_link_follow(list.parts, found->text) : fallback;
}
