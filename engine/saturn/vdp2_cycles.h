/* VDP2's VRAM access patterns: planning them, and checking anyone's. Touches no hardware. */
#pragma once

#include <dn/vdp2_registers.h>
#include <stdbool.h>

#define DN_VDP2_SCROLL_LAYERS 4

/*
 * Fills `registers->cyc` for the layers that the registers enable. They do not say where a cell
 * layer's characters are, so `character_banks` does: bit n for bank n. False if no legal pattern
 * exists.
 */
bool dn_vdp2_plan_cycles(DnVdp2Registers *registers,
                         const uint8_t character_banks[DN_VDP2_SCROLL_LAYERS]);

/* The first rule of the console that the patterns break, or NULL. */
const char *dn_vdp2_broken_rule(const DnVdp2Registers *registers);
