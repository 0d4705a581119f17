/* base/edition.h: the count behind dn_assets_edition(). */
#pragma once

/* Call between frames, once assets have been replaced in place. */
void dn_assets_next_edition(void);
