/* What levels and maps share: links within their two parts, and their entities' properties. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Bytes from the start of the high part or, with DN_LINK_IN_LOW_RAM, the low. 0 is nothing. */
typedef uint32_t DnLink;
#define DN_LINK_IN_LOW_RAM 0x80000000U

/* Where an asset's parts in high and low work RAM are. */
typedef struct DnParts {
    const uint8_t *high, *low;
} DnParts;

static inline const void *dn_link_follow(DnParts parts, DnLink link)
{
    return link & DN_LINK_IN_LOW_RAM ? parts.low + (link - DN_LINK_IN_LOW_RAM) : parts.high + link;
}

/* NULL for no link. */
static inline const void *dn_link_follow_any(DnParts parts, DnLink link)
{
    return link ? dn_link_follow(parts, link) : NULL;
}

/* An array is a property for each element, all of one name. */
typedef struct DnProperty {
    DnLink name;
    DnLink text;    /* 0 for a number or a boolean. */
    int32_t number; /* 16.16. */
} DnProperty;
