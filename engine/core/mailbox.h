/* core/mailbox.h: the program's end of format/mailbox.h. */
#pragma once

#include "format/mailbox.h"
#include "saturn/bus.h"

#define DN_MAILBOX ((volatile DnMailbox *)(DN_MAILBOX_ADDRESS | DN_CACHE_THROUGH))

void dn_mailbox_init(void);
