/* saturn/smpc.h: the system manager. Master only. */
#pragma once

#include <dn/result.h>

typedef enum DnSmpcCommand {
    DN_SMPC_SLAVE_ON = 0x02,
    DN_SMPC_SLAVE_OFF = 0x03,
    DN_SMPC_SOUND_ON = 0x06,
    DN_SMPC_SOUND_OFF = 0x07,
    DN_SMPC_RESET_ENABLE = 0x19,
    DN_SMPC_RESET_DISABLE = 0x1A,
} DnSmpcCommand;

/**
 * Waits for a moment when the SMPC may be spoken to, at most a field, and runs the command.
 * Not in handlers or field tasks. DN_OK or DN_ERR_TIMEOUT.
 */
DnResult dn_smpc_command(DnSmpcCommand command);
