/* saturn/smpc.h: the system manager. Master only. */
#pragma once

#include <dn/result.h>
#include <stddef.h>
#include <stdint.h>

typedef enum DnSmpcCommand {
    DN_SMPC_SLAVE_ON = 0x02,
    DN_SMPC_SLAVE_OFF = 0x03,
    DN_SMPC_SOUND_ON = 0x06,
    DN_SMPC_SOUND_OFF = 0x07,
    DN_SMPC_REPORT = 0x10, /* INTBACK */
    DN_SMPC_RESET_ENABLE = 0x19,
    DN_SMPC_RESET_DISABLE = 0x1A,
} DnSmpcCommand;

/**
 * Waits for a moment when the SMPC may be spoken to, at most a field, and runs the command.
 * Not in handlers or field tasks. DN_OK or DN_ERR_TIMEOUT.
 */
DnResult dn_smpc_command(DnSmpcCommand command);

/** Starts a command now. The caller answers for the timing rules, which debug builds check. */
void dn_smpc_issue(DnSmpcCommand command);

/** Switches the slave off once interrupts have been stopped for good. Takes up to a field. */
void dn_smpc_stop_slave_at_exit(void);

/** The console's clock. */
typedef struct DnSmpcClock {
    uint16_t year;
    uint8_t month, day; /* From 1. */
    uint8_t hour, minute, second;
} DnSmpcClock;

/** Waits as dn_smpc_command does. */
DnResult dn_smpc_read_clock(DnSmpcClock *clock);

/**
 * Asks for both ports' data in every field. `receive` runs in an interrupt with the report as the
 * SMPC gives it, and returns how many of its bytes matter. It may not be called again until one
 * of those changes.
 */
void dn_smpc_poll_ports(size_t (*receive)(const uint8_t *report, size_t size));
