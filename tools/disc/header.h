/* The first sectors of a disc: header, boot code, area blocks and a jump to the program. */
#pragma once

#include "disc/disc.h"
#include "format/disc.h"

/* The block that goes with a letter of the header's areas. FALSE for an unknown letter. */
gboolean header_area_block(char letter, guint8 block[DN_DISC_AREA_BLOCK_SIZE]);

void header_make(const DiscDesc *desc, guint8 sectors[DN_DISC_HEADER_MAX_SIZE]);
