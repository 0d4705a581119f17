/* core/crash_screen.h: a crash, for someone who has only the television. */
#pragma once

#include "format/mailbox.h"

/** Works in any machine state. */
void dn_crash_screen_show(const DnMailboxCrash *crash);
