#include "base/edition.h"

#include <dn/scene.h>

static uint32_t edition;

uint32_t dn_assets_edition(void)
{
    return edition;
}

void dn_assets_next_edition(void)
{
    edition++;
}
