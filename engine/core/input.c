/* Joins the pads' interrupt to the simulation's steps. */
#include <dn/pad.h>

#include "base/pads.h"
#include "saturn/bios.h"
#include "saturn/sh2.h"
#include <dn/log.h>

static void (*reset_handler)(void);

void dn_input_on_reset_chord(void (*handler)(void))
{
    reset_handler = handler;
}

void dn_input_step(void)
{
    uint32_t status = dn_interrupts_disable();
    bool changing = dn_pads_sample();
    dn_interrupts_restore(status);
    if (!changing)
        return;
    dn_pads_advance();

    if (!dn_pads_reset_chord())
        return;
    if (reset_handler) {
        reset_handler();
        return;
    }
    dn_log("dione: A+B+C+Start; leaving for the CD player");
    dn_bios_exit_to_player();
}
